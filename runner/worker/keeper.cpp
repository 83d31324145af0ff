#include "runner/worker/keeper.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

#include "core/base/lifeline.hpp"
#include "runner/worker/process_tree.hpp"
#include "runner/worker/protocol.hpp"

namespace puzzlebench {
namespace {

// Leaves the host unreaped, so that its id cannot go to another process before it is killed.
void wait_for_end(pid_t host, int socket) {
  sigset_t child_signal;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  std::array<pollfd, 2> watched{{{.fd = socket, .events = POLLRDHUP},
                                 {.fd = signalfd(-1, &child_signal, 0), .events = POLLIN}}};
  while (true) {
    siginfo_t ended{};
    waitid(P_PID, host, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == host) return;
    poll(watched.data(), watched.size(), -1);
    if (watched[0].revents != 0) return;
    signalfd_siginfo taken;
    if (watched[1].revents != 0 && read(watched[1].fd, &taken, sizeof taken) < 0) return;
  }
}

// Those that left the host's process group may fork as they are killed, so this looks again. It
// gives up on processes that it cannot see or may not kill, such as one started through sudo.
void kill_descendants(pid_t host, int& host_status) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    int status = 0;
    const pid_t reaped = waitpid(-1, &status, WNOHANG);
    if (reaped < 0) return;
    if (reaped == host) host_status = status;
    if (reaped > 0) continue;
    bool hit_any = false;
    for (const pid_t process : descendants(getpid())) hit_any |= kill(process, SIGKILL) == 0;
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > (hit_any ? 10s : 500ms)) return;
    std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(waited, 10ms));
  }
}

// Nobody can guess the name, and so lay something in its place.
std::filesystem::path name_scratch_folder() {
  std::array<uint64_t, 2> chance{};
  if (getentropy(chance.data(), sizeof chance) != 0) return {};
  std::error_code unusable;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(unusable);
  if (unusable) return {};
  return absolute(folder) /
         ("puzzlebench-" + std::to_string(chance[0]) + std::to_string(chance[1]));
}

[[noreturn]] void keep(pid_t host, int socket, const std::filesystem::path& scratch) {
  prctl(PR_SET_NAME, "pb-keeper");  // Out of reach of `pkill -9 puzzlebench`.
  wait_for_end(host, socket);
  kill(-host, SIGKILL);
  kill(host, SIGKILL);
  protocol::Reply reply{.kind = protocol::Reply::Kind::ended, .wait_status = SIGKILL};
  kill_descendants(host, reply.wait_status);
  std::error_code ignored;
  remove_all(scratch, ignored);
  send(socket, &reply, sizeof reply, MSG_NOSIGNAL);
  _exit(0);
}

}  // namespace

void fork_under_keeper(int socket) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const std::filesystem::path scratch = name_scratch_folder();
  std::array<int, 2> lifeline{};
  const pid_t host = pipe(lifeline.data()) == 0 ? fork() : -1;
  if (host < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (host > 0) keep(host, socket, scratch);

  setenv("PUZZLEBENCH_SCRATCH", scratch.c_str(), 1);
  setpgid(0, 0);  // A solver that signals its own group must not reach the keeper.
  tie_lifeline(lifeline[0], getpid());
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(lifeline[1]);
  // Out of memory, the kernel is to kill a solver rather than the runner, which can say so.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  sigprocmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace puzzlebench

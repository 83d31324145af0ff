#include "runner/worker/keeper.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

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

[[noreturn]] void keep(pid_t host, int socket) {
  prctl(PR_SET_NAME, "pb-keeper");  // Out of reach of `pkill -9 puzzlebench`.
  wait_for_end(host, socket);
  kill(-host, SIGKILL);
  kill(host, SIGKILL);
  protocol::Reply reply{.kind = protocol::Reply::Kind::ended};
  waitpid(host, &reply.wait_status, 0);
  // Those that left the host's process group may fork as they are killed, so look again.
  while (has_running_children()) {
    for (const pid_t process : descendants(getpid())) kill(process, SIGKILL);
    usleep(200);
  }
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
  const pid_t host = fork();
  if (host < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (host > 0) keep(host, socket);

  setpgid(0, 0);  // A solver that signals its own group must not reach the keeper.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace puzzlebench

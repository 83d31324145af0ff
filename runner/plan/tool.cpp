#include "runner/plan/tool.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <thread>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/lifeline.hpp"
#include "core/base/line_reader.hpp"
#include "core/base/numbers.hpp"
#include "core/base/spawn.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

using namespace std::chrono_literals;

// A file, unlike a pipe, is not held open by a daemon that a build leaves behind.
struct CapturedText {
  Descriptor file = InputFile::of_text("", "a program's output").descriptor;

  std::string read() const {
    return read_file("/proc/self/fd/" + std::to_string(file.get()), size_t{1} << 30);
  }
};

// Its files may be removed next, so it has to be gone. It gets a second to tidy up, as make does.
// SIGTERM alone would not do: a shell blocks it while it starts a process, which then misses it.
void end_group(pid_t leader) {
  kill(-leader, SIGTERM);
  for (int naps = 0; naps < 100 && kill(-leader, 0) == 0; ++naps) {
    waitpid(leader, nullptr, WNOHANG);
    std::this_thread::sleep_for(10ms);
  }
  kill(-leader, SIGKILL);
  waitpid(leader, nullptr, 0);
}

// Returns the tool's wait status. It ends the tool early if nobody is left to read `report`.
int watch_tool(Launch launch, int report) {
  const Pipe lifeline = Pipe::open();  // In case that the keeper itself is killed.
  launch.inherited = {lifeline.read_end.get()};
  const pid_t leader = launch.start();
  tie_lifeline(lifeline.read_end.get(), leader);
  int status = 0;
  pollfd runner{.fd = report};
  for (timespec nap{.tv_nsec = 100'000}; waitpid(leader, &status, WNOHANG) == 0;) {
    nap.tv_nsec = std::min(nap.tv_nsec * 5 / 4, 10'000'000L);
    if (ppoll(&runner, 1, &nap, nullptr) > 0) end_group(leader);
  }
  untie_lifeline(lifeline.read_end.get());  // A build's daemon is there to be used again.
  return status;
}

// A fork of the runner that starts the tool, and so knows of it from its first instant and outlasts
// a runner that is killed. It reports the wait status in digits, or why the tool did not start.
[[noreturn]] void keep_tool(const Launch& launch, int report) noexcept {
  setpgid(0, 0);
  prctl(PR_SET_NAME, "pb-keeper");
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  std::string outcome;
  try {
    outcome = std::to_string(watch_tool(launch, report));
  } catch (const InputError& error) {
    outcome = error.what();
  }
  _exit(write(report, outcome.data(), outcome.size()) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

// Empty at an interrupt, or if the keeper was killed.
std::string await_report(int report) {
  for (pollfd keeper{.fd = report, .events = POLLIN}; poll(&keeper, 1, 10) <= 0;) {
    if (halt_requested()) return "";
  }
  std::string text(PIPE_BUF, '\0');
  text.resize(std::max<ssize_t>(read(report, text.data(), text.size()), 0));
  return text;
}

}  // namespace

ToolResult run_tool(const std::vector<std::string>& words, const std::filesystem::path& folder,
                    bool mixes_errors) {
  const CapturedText output;
  const CapturedText errors;
  const Descriptor no_input(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Launch launch{.arguments = words,
                      .input = no_input.get(),
                      .output = output.file.get(),
                      .errors = (mixes_errors ? output : errors).file.get(),
                      .own_process_group = true,
                      .directory = folder};
  Pipe report = Pipe::open();
  const pid_t keeper = fork();
  if (keeper < 0) throw_system_error("cannot start " + words.front());
  (keeper == 0 ? report.read_end : report.write_end).close();
  if (keeper == 0) keep_tool(launch, report.write_end.get());

  const std::string outcome = await_report(report.read_end.get());
  report.read_end.close();
  while (waitpid(keeper, nullptr, 0) < 0 && errno == EINTR) continue;
  if (const auto status = parse_whole(outcome))
    return {static_cast<int>(*status), output.read(), errors.read()};
  check_halt();
  throw InputError(outcome.empty() ? words.front() + " was killed" : outcome);
}

void await_lock(int descriptor, int kind) {
  while (flock(descriptor, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    check_halt();
    std::this_thread::sleep_for(20ms);
  }
}

ScratchFolder::ScratchFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "puzzlebench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error(name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace puzzlebench

#include "runner/plan/tool.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/line_reader.hpp"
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
void end_group(pid_t leader) {
  kill(-leader, SIGTERM);
  for (int naps = 0; naps < 100 && kill(-leader, 0) == 0; ++naps) {
    waitpid(leader, nullptr, WNOHANG);
    std::this_thread::sleep_for(10ms);
  }
  kill(-leader, SIGKILL);
  waitpid(leader, nullptr, 0);
}

}  // namespace

ToolResult run_tool(const std::vector<std::string>& words, const std::filesystem::path& folder,
                    bool mixes_errors) {
  const CapturedText output;
  const CapturedText errors;
  const Descriptor no_input(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Pipe lifeline = Pipe::open();
  const pid_t leader = Launch{.arguments = words,
                              .input = no_input.get(),
                              .output = output.file.get(),
                              .errors = (mixes_errors ? output : errors).file.get(),
                              .inherited = {lifeline.read_end.get()},
                              .own_process_group = true,
                              .directory = folder}
                           .start();
  // The kernel signals the group when our end of the pipe closes.
  fcntl(lifeline.read_end.get(), F_SETOWN, -leader);
  fcntl(lifeline.read_end.get(), F_SETSIG, SIGTERM);
  fcntl(lifeline.read_end.get(), F_SETFL, O_ASYNC);
  int status = 0;
  try {
    for (std::chrono::microseconds nap = 100us; waitpid(leader, &status, WNOHANG) == 0;) {
      check_halt();
      std::this_thread::sleep_for(nap = std::min<std::chrono::microseconds>(nap * 5 / 4, 10ms));
    }
  } catch (const Halted&) {
    end_group(leader);
    throw;
  }
  fcntl(lifeline.read_end.get(), F_SETFL, 0);  // A build's daemon is there to be used again.
  return {status, output.read(), errors.read()};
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

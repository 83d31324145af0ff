#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <exception>

#include "runner/cli/commands.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/plan/builds.hpp"
#include "runner/supervise/halt.hpp"

namespace {

void set_up_process() {
  // A standard descriptor that is closed must not be given to one of our files.
  for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; ++standard) {
    if (fcntl(standard, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the command quietly,
  std::signal(SIGXFSZ, SIG_IGN);  // a file that is too large is an error like a full disk,
  std::signal(SIGCHLD, SIG_DFL);  // and workers can be waited for, whatever we inherited.
  puzzlebench::exit_on_interrupt();

  // Each job holds three descriptors for each strategy.
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = std::clamp<rlim_t>(65536, descriptors.rlim_cur, descriptors.rlim_max);
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace

int main(int count, char** words) {
  using namespace puzzlebench;
  set_up_process();
  try {
    return dispatch(count, words);
  } catch (const Halted&) {
    return exit_interrupted;
  } catch (const BuildFailed& failure) {
    say_lines(failure.output);
    say(failure.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    say(error.what());
    return exit_bad_input;
  }
}

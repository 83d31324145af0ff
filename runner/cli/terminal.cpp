#include "runner/cli/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "core/base/input_error.hpp"
#include "runner/cli/commands.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

void on_interrupt(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
  if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
}

}  // namespace

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

bool wants_colour() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

void say(std::string_view message) { std::fputs((printable(message) + '\n').c_str(), stderr); }

void say_lines(std::string_view text) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::ranges::replace(line, '\t', ' ');
    say(line);
  }
}

void exit_on_interrupt() {
  on_interrupt([](int) { _exit(exit_interrupted); });
}

void halt_on_interrupt() {
  on_interrupt([](int) { request_halt(); });
}

}  // namespace puzzlebench

#pragma once

#include <string_view>

namespace puzzlebench {

bool is_terminal(int descriptor);

// Whether standard output is a terminal, and NO_COLOR is unset or empty.
bool wants_colour();

// Writes a line to standard error, with any control characters escaped.
void say(std::string_view message);
void say_lines(std::string_view text);

// From now on SIGINT, SIGTERM and SIGHUP end the process at once, with status 130.
void exit_on_interrupt();

// From now on they request a halt, so that the command can report before it ends.
void halt_on_interrupt();

}  // namespace puzzlebench

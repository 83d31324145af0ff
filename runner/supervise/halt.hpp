// The one piece of global state: a flag that tells every thread to drop its work. It has to be
// global, because a signal handler raises it.
#pragma once

#include <exception>

namespace puzzlebench {

// Thrown by check_halt().
struct Halted : std::exception {};

void request_halt();
bool halt_requested();

inline void check_halt() {
  if (halt_requested()) throw Halted();
}

}  // namespace puzzlebench

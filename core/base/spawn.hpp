// Starting child processes. Failures throw InputError.
#pragma once

#include <sys/types.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/descriptor.hpp"

namespace puzzlebench {

struct Pipe {
  Descriptor read_end, write_end;

  static Pipe open();
};

// A child starts with default signal handling. All descriptors that we open are close-on-exec.
struct Launch {
  std::vector<std::string> arguments;  // The first is the program, looked up as a shell would.
  int input = STDIN_FILENO, output = STDOUT_FILENO, errors = STDERR_FILENO;
  std::vector<int> inherited;  // These keep their numbers.
  bool own_process_group = false;
  std::string directory;  // Where start() starts it, if not here.

  // The caller reaps the process.
  pid_t start() const;

  // The same, but the child is a fork that calls `main` with the arguments, which spares it the
  // loading of a program. Only for a process that has one thread.
  pid_t fork_into(void (*main)(std::span<char*>)) const;
};

// How a process ended, as a predicate: "was killed by SIGSEGV (Segmentation fault)".
std::string describe_wait_status(int status);

// The exit status that such words give in the first clause of a failure's reason. A plugin can pass
// on nothing but text.
std::optional<int> exit_status_in(std::string_view reason);

}  // namespace puzzlebench

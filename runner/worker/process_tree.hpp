// A process's offspring, as /proc shows them. A process that ends meanwhile is left out.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace puzzlebench {

std::vector<pid_t> descendants(pid_t ancestor);

struct TreeUsage {
  uint64_t resident_bytes = 0;  // Pages that several processes share count once for each.
  uint64_t queued_ns = 0;       // Time that their main threads were ready to run but had no core.
};

// The sum over all descendants.
TreeUsage usage_below(pid_t ancestor);

// Zero if the kernel does not say.
uint64_t queued_ns(pid_t process);

// Reaps this process's finished children. True if others are still running.
bool has_running_children();

}  // namespace puzzlebench

// A process's offspring, as /proc shows them. A process that ends meanwhile is left out.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace puzzlebench {

std::vector<pid_t> descendants(pid_t ancestor);

// The resident memory of all descendants. Pages that several share count once for each.
uint64_t resident_bytes_below(pid_t ancestor);

// Reaps this process's finished children. True if others are still running.
bool has_running_children();

}  // namespace puzzlebench

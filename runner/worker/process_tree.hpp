// A process's offspring, as /proc shows them. A process that ends meanwhile is left out.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace puzzlebench {

std::vector<pid_t> descendants(pid_t ancestor);

struct TreeUsage {
  std::vector<pid_t> memory_owners;  // Without a child that is borrowing its parent's memory.
  uint64_t resident_bytes = 0;       // Pages that several processes share count once for each.
  uint64_t largest_resident_bytes = 0;
  uint64_t cpu_ns = 0;       // With that of reaped children, in steps of about 10 ms.
  bool is_runnable = false;  // Some thread is running, or waiting for a core.
};

// Over all descendants.
TreeUsage usage_below(pid_t ancestor);
TreeUsage usage_of_tree(pid_t root);  // And itself.

// Resident memory, with each shared page divided among those that have it. It takes milliseconds.
uint64_t proportional_bytes(const std::vector<pid_t>& processes);

struct TreeTimes {
  uint64_t cpu_ns = 0;         // Exact, other than for children that have been reaped.
  uint64_t queued_ns = 0;      // That its living threads were ready to run but had no core.
  uint64_t reaped_faults = 0;  // Page faults of reaped children: it changes with each such child.

  // The processes that have one thread, and how often they have given up their core.
  uint64_t single_threaded = 0, waits = 0;
};

// Over all descendants.
TreeTimes times_below(pid_t ancestor);

// How long its main thread has waited for a core. Zero if the kernel does not say.
uint64_t queued_ns_of(pid_t process);

// Reaps this process's finished children. True if others are still running.
bool has_running_children();

// False where CPU time moves in ticks of milliseconds, as it does under gVisor.
bool has_fine_cpu_clock();

}  // namespace puzzlebench

// What a solver is charged: the CPU time of all its threads and children, and the time for which it
// slept or blocked. Time spent waiting for a core is the machine's.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

#include "runner/worker/process_tree.hpp"
#include "runner/worker/protocol.hpp"

namespace puzzlebench {

class SolverClock {
 public:
  // With `is_command`, this process only feeds the solver, so its own work is left out. With
  // `has_helpers`, children live on from one measurement to the next.
  void start(bool is_command, bool has_helpers);
  void stop() { stopped_ = std::chrono::steady_clock::now(); }

  // Leaves out what happens between the two. Children that start then have to be reaped then.
  void pause() { paused_ = totals(); }
  void resume();

  // Reaping a child would lose the time for which it waited for a core.
  void note_ended(pid_t child) { ended_queued_ns_ += queued_ns_of(child); }

  // Call once the children that should end have been reaped.
  protocol::Times read();

  static uint64_t peak_memory_bytes();

 private:
  struct Totals {
    uint64_t thread_ns, process_ns, children_ns, queued_ns;
    int64_t waits, child_waits;
    std::chrono::steady_clock::time_point wall;
  };

  Totals totals() const;
  uint64_t all_queued_ns() const { return queued_ns_of(getpid()) + ended_queued_ns_; }

  bool is_command_ = false, has_helpers_ = false;
  bool has_fine_cpu_clock_ = has_fine_cpu_clock();
  std::chrono::steady_clock::time_point stopped_;
  uint64_t ended_queued_ns_ = 0;
  Totals before_{}, paused_{};
  TreeTimes helpers_;  // As last read, so that what they do between calls counts too.
};

// Clocks each of a run of instances, for a few nanoseconds apiece.
class LapClock {
 public:
  LapClock(float* laps, uint32_t first);

  void start() { last_ = ticks(); }

  void lap() {
    const uint64_t before = std::exchange(last_, ticks());
    const auto taken = static_cast<int64_t>(last_ - before);
    laps_[next_++] = static_cast<float>(taken);
    if (taken > long_lap_ticks) note_long_lap();
  }

  // Leaves the time between the two out of the present lap.
  void pause() { paused_ = {ticks(), off_core_now_ns()}; }
  void resume() {
    last_ += ticks() - paused_.first;
    off_core_ns_ += off_core_now_ns() - paused_.second;
  }

  // Turns the laps into nanoseconds, less the time for which other processes had the core.
  void finish(const protocol::Times& times);

 private:
#ifdef __x86_64__
  static uint64_t ticks() { return __builtin_ia32_rdtsc(); }
  static constexpr int64_t long_lap_ticks = 300'000;  // About 100 us.
#else
  static uint64_t ticks() {
    uint64_t now = 0;
    asm volatile("mrs %0, cntvct_el0" : "=r"(now));
    return now;
  }
  static constexpr int64_t long_lap_ticks = 20'000;  // From 20 us to 1 ms.
#endif

  static int64_t off_core_now_ns();
  void note_long_lap();

  float* laps_;
  uint32_t first_, next_;
  int64_t off_core_ns_;  // Wall time less this thread's CPU time, as last read.
  std::vector<std::pair<uint32_t, float>> losses_ns_;
  std::chrono::steady_clock::time_point started_;
  uint64_t first_tick_, last_;
  std::pair<uint64_t, int64_t> paused_;
};

}  // namespace puzzlebench

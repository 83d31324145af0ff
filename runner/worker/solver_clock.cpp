#include "runner/worker/solver_clock.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

namespace puzzlebench {
namespace {

using Clock = std::chrono::steady_clock;

// Waking a process and being woken by it takes up to this long, and is nobody's sleep.
constexpr uint64_t handover_ns = 400'000;

// Likewise for starting a program and seeing it end.
constexpr uint64_t launch_ns = 1'000'000;

// Reading two CPU clocks in turn makes them differ by less than this.
constexpr uint64_t reading_ns = 5'000;

// The CPU time of a helper's reaped children moves in steps of half this.
constexpr uint64_t too_short_for_ticks_ns = 20'000'000;

uint64_t less(uint64_t amount, uint64_t part) { return amount - std::min(amount, part); }

uint64_t read_ns(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

rusage usage_of(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return usage;
}

uint64_t cpu_ns_in(const rusage& usage) {
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000'000 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1'000;
}

// The CPU clock of a process on another core stands still until it blocks.
TreeTimes settled_times_below() {
  for (int looks = 0; looks < 8 && usage_below(getpid()).is_runnable; ++looks) sched_yield();
  return times_below(getpid());
}

}  // namespace

// What is slow to read comes first, to keep it out of the rest. Reading a CPU clock makes the
// kernel notice that a time slice is over. The wait that follows would be taken off the solver's
// sleep, though the wall clock has not seen it, so the totals are then read again.
SolverClock::Totals SolverClock::totals() const {
  Totals now{};
  for (int readings = 0; readings < 4; ++readings) {
    const Clock::time_point began = Clock::now();
    const rusage children = usage_of(RUSAGE_CHILDREN);
    now.children_ns = cpu_ns_in(children);
    now.child_waits = children.ru_nvcsw;
    now.queued_ns = all_queued_ns();
    now.waits = usage_of(RUSAGE_THREAD).ru_nvcsw;
    now.process_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID);
    now.thread_ns = read_ns(CLOCK_THREAD_CPUTIME_ID);
    now.wall = Clock::now();
    if (now.wall - began < std::chrono::nanoseconds(handover_ns)) break;
  }
  return now;
}

void SolverClock::start(bool is_command, bool has_helpers) {
  is_command_ = is_command;
  has_helpers_ = has_helpers;
  before_ = totals();
}

void SolverClock::resume() {
  const Totals now = totals();
  for (const auto member :
       {&Totals::thread_ns, &Totals::process_ns, &Totals::children_ns, &Totals::queued_ns}) {
    before_.*member += now.*member - paused_.*member;
  }
  before_.waits += now.waits - paused_.waits;
  before_.child_waits += now.child_waits - paused_.child_waits;
  before_.wall += now.wall - paused_.wall;
}

protocol::Times SolverClock::read() {
  const Clock::time_point began = Clock::now();
  const uint64_t thread_ns = read_ns(CLOCK_THREAD_CPUTIME_ID) - before_.thread_ns;
  const uint64_t process_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID) - before_.process_ns;
  const bool has_waited = usage_of(RUSAGE_THREAD).ru_nvcsw > before_.waits;
  const uint64_t wall_ns = std::chrono::nanoseconds(stopped_ - before_.wall).count();
  protocol::Times times{
      .started_ns = static_cast<uint64_t>(before_.wall.time_since_epoch().count()),
      .wall_ns = wall_ns,
      .cpu_ns = wall_ns,
      .is_exact = true};
  if (!has_fine_cpu_clock_) return times;

  const rusage children = usage_of(RUSAGE_CHILDREN);
  uint64_t others_ns = cpu_ns_in(children) - before_.children_ns;
  if (process_ns > thread_ns + reading_ns) others_ns += process_ns - thread_ns;
  uint64_t queued_ns = has_waited ? all_queued_ns() - before_.queued_ns : 0;
  // Nor has the wall clock seen a wait for a core during these readings.
  const uint64_t late_ns = std::chrono::nanoseconds(Clock::now() - began).count();
  if (late_ns > handover_ns) queued_ns = less(queued_ns, late_ns);
  bool has_surely_slept = false;
  if (has_helpers_ && has_running_children()) {
    const TreeTimes last = std::exchange(helpers_, settled_times_below());
    others_ns = less(others_ns + helpers_.cpu_ns, last.cpu_ns);
    queued_ns += less(helpers_.queued_ns, last.queued_ns);
    // Each waits once for its next input.
    has_surely_slept = helpers_.waits > last.waits + helpers_.single_threaded;
    if (helpers_.reaped_faults != last.reaped_faults && wall_ns < too_short_for_ticks_ns) {
      times.cpu_ns = less(wall_ns, queued_ns);
      return times;
    }
  }
  const uint64_t own_ns = std::min(thread_ns, wall_ns);
  times.cpu_ns = others_ns + (is_command_ ? 0 : own_ns);
  times.is_exact = others_ns == 0;
  const uint64_t idle_ns = less(wall_ns, own_ns + others_ns + queued_ns);
  // A program that only computes may give up its core twice: to be loaded, and to end.
  const bool may_have_slept =
      is_command_ && !has_helpers_
          ? children.ru_nvcsw > before_.child_waits + 2 || idle_ns > launch_ns
          : has_waited;
  if (may_have_slept && (times.is_exact || has_surely_slept || idle_ns > handover_ns))
    times.idle_ns = idle_ns;
  return times;
}

// The peak survives exec but not fork, so here it owes nothing to the runner's.
uint64_t SolverClock::peak_memory_bytes() {
  return std::max(usage_of(RUSAGE_SELF).ru_maxrss, usage_of(RUSAGE_CHILDREN).ru_maxrss) * 1024;
}

LapClock::LapClock(float* laps, uint32_t first)
    : laps_(laps),
      first_(first),
      next_(first),
      off_core_ns_(off_core_now_ns()),
      started_(Clock::now()),
      first_tick_(ticks()),
      last_(first_tick_) {}

int64_t LapClock::off_core_now_ns() {
  return static_cast<int64_t>(read_ns(CLOCK_MONOTONIC) - read_ns(CLOCK_THREAD_CPUTIME_ID));
}

// Only a long lap can hold a long wait, so only then is the slow CPU clock read.
void LapClock::note_long_lap() {
  const int64_t before_ns = std::exchange(off_core_ns_, off_core_now_ns());
  if (off_core_ns_ > before_ns) losses_ns_.emplace_back(next_ - 1, off_core_ns_ - before_ns);
}

void LapClock::finish(const protocol::Times& times) {
  const auto elapsed_ns =
      static_cast<float>(std::chrono::nanoseconds(Clock::now() - started_).count());
  const float tick_ns =
      elapsed_ns / static_cast<float>(std::max<uint64_t>(ticks() - first_tick_, 1));
  for (uint32_t i = first_; i < next_; ++i) laps_[i] = std::max(laps_[i] * tick_ns, 0.0F);

  // Off the core, the solver was asleep or waiting for one. Only the total of each is known.
  float lost_ns = 1;
  for (const auto& [index, loss_ns] : losses_ns_) lost_ns += loss_ns;
  const auto excused_ns = static_cast<float>(less(times.wall_ns, times.cpu_ns + times.idle_ns));
  const float share = std::min(excused_ns / lost_ns, 1.0F);
  // A loss may include the sleeps of the short laps before it.
  const float usual_sleep_ns =
      static_cast<float>(times.idle_ns) / static_cast<float>(std::max(next_ - first_, 1U));
  for (const auto& [index, loss_ns] : losses_ns_) {
    laps_[index] = std::max(laps_[index] - share * loss_ns, std::min(usual_sleep_ns, laps_[index]));
  }
}

}  // namespace puzzlebench

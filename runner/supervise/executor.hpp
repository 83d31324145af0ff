// What the supervisor needs of a solver's process. Its tests put a fake in the place of a worker.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "runner/strategy/strategy.hpp"
#include "runner/supervise/shared_memory.hpp"

namespace puzzlebench {

// Positions in a chunk, from begin to just before end.
struct Range {
  uint32_t begin, end;

  uint32_t size() const { return end - begin; }
};

// What a solver spent.
struct Cost {
  uint64_t wall_ns = 0, cpu_ns = 0;
  uint64_t time_ns = 0;   // What it is charged. See worker/solver_clock.hpp.
  uint64_t starts = 0;    // Of fresh processes, whose first use is in that time.
  uint64_t ready_ns = 0;  // For loading and creating it, which is not.
  std::array<uint64_t, PB_MAX_COUNTERS> counters{};

  // Takes `part` of `whole` away from `other`, and adds it here.
  void take_share(Cost& other, uint64_t part, uint64_t whole) {
    const auto take = [&](uint64_t& to, uint64_t& from) {
      const uint64_t share = from / whole * part + from % whole * part / whole;
      to += share;
      from -= share;
    };
    take(wall_ns, other.wall_ns);
    take(cpu_ns, other.cpu_ns);
    take(time_ns, other.time_ns);
    take(starts, other.starts);
    take(ready_ns, other.ready_ns);
    for (size_t i = 0; i < counters.size(); ++i) take(counters[i], other.counters[i]);
  }
};

// One request to a worker, watched until it is done or has gone wrong.
struct Attempt {
  struct Failure {
    Outcome outcome;
    std::string reason;
    uint32_t suspect;        // The likeliest instance.
    bool certain = false;    // It was the suspect, and the instances before it are answered.
    bool is_paused = false;  // A batch has overrun, and may yet be resumed.
  };

  Range range;  // What the solver was given. One at a time, that may be less than was asked.
  Cost cost;    // If it ran out of time, the limit. After a crash, nothing.
  uint64_t peak_memory_bytes = 0;
  std::span<const float> latencies_ns;  // Of each instance, if solo. They last as witnesses do.
  std::optional<Failure> failure;
  std::string log;            // The end of what the solver printed.
  bool keeps_worker = false;  // The next attempt will go to the same process.
  bool goes_on = false;  // A program has answered this much of its batch, and waits to be resumed.
  bool ran_out_of_time = false;
  bool ran_our_solver = false;  // Its answers may be those of a bundled strategy.
};

class Executor {
 public:
  virtual ~Executor() = default;

  // The most instances that the solver takes in one call.
  virtual uint32_t max_batch() = 0;

  // In one call or, if `solo`, one instance to a call and for about a turn at most. The time limit
  // starts afresh whenever an instance is answered. Throws InputError if the machine has failed.
  virtual Attempt attempt(Range range, bool solo, Limits limits) = 0;

  // Goes on with an attempt that was paused, under a new limit, or with one that goes on. Another
  // attempt ends it instead.
  virtual Attempt resume(Limits limits) = 0;

  // From now on, a program's batch that takes over a turn comes back in pieces.
  virtual void take_turns() {}

  // Waits until no thread of the solver wants a core. False if one still does after that long.
  virtual bool await_idle(std::chrono::nanoseconds /*patience*/) { return true; }

  virtual void end_worker() = 0;

  // Of instances that were answered. Their witnesses last until those are attempted again.
  virtual void read_claims(Range range, Claims& claims) const = 0;
};

using ExecutorMaker = std::function<std::unique_ptr<Executor>()>;

// Each runs what `input` holds in a worker, which it starts again after a failure. The arguments
// outlive them. `limits` are for getting ready.
ExecutorMaker worker_executors(const Strategy& strategy, const Question& question,
                               const SharedInput& input, Limits limits);

}  // namespace puzzlebench

// Gets one strategy through whole chunks, whatever it does, and pins each failure on one instance.
//
// A strategy that takes one instance at a time publishes a cursor, which names the culprit. Any
// other failure is narrowed down in a second worker, by trying the range again in parts. If no part
// fails, the culprit is the last instance of the shortest beginning of the range that does. If none
// does, the failure still counts.
//
// A batch that overruns may be merely slow. It is paused while its parts are tried, and then gets
// twice the time that they took. Once their work alone explains the overrun, it is dropped.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <limits>

#include "runner/supervise/execution.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {

// Shared by all jobs: once it is spent, the strategy is hopeless and the rest is skipped.
struct FailureBudget {
  std::atomic<int64_t> timeouts = std::numeric_limits<int64_t>::max();
  std::atomic<int64_t> crashes = std::numeric_limits<int64_t>::max();  // Out of memory counts too.
  // Crashes and unreadable output, so long as the strategy has not answered anything.
  std::atomic<int64_t> false_starts = std::numeric_limits<int64_t>::max();

  void note_answer() { false_starts = std::numeric_limits<int64_t>::max(); }
  void charge(Outcome outcome, int64_t count = 1) {
    if (outcome == Outcome::timeout) timeouts -= count;
    if (outcome == Outcome::crash || outcome == Outcome::memory) crashes -= count;
    if (outcome == Outcome::crash || outcome == Outcome::wrong) false_starts -= count;
  }
  bool spent() const { return timeouts <= 0 || crashes <= 0 || false_starts <= 0; }
};

class Supervisor {
 public:
  // The strategy, question and input outlive the supervisor.
  Supervisor(const Strategy& strategy, const Question& question, const SharedInput& input,
             Limits limits)
      : Supervisor(strategy, worker_executors(strategy, question, input, limits), limits) {}
  Supervisor(const Strategy& strategy, ExecutorMaker make_executor, Limits limits);

  // The input now holds `size` instances, from position `first` of their corpus.
  void begin(uint32_t size, uint64_t first = 0);

  // Settles some more instances. With a pace, that takes about a turn.
  void advance(FailureBudget& budget, BatchPace* pace = nullptr);

  // How many instances at the start have their claim or their outcome.
  uint32_t settled() const { return left_.size() > 0 ? left_.begin : size_; }

  // Of settled instances, each once and in order. It lasts until the next call of this or begin().
  Execution& take(Range range);

  // All of the above, for a whole input.
  Execution& execute(uint32_t size, FailureBudget& budget);

  bool await_idle(std::chrono::nanoseconds patience) {
    return workers_.empty() || workers_.front().executor->await_idle(patience);
  }

  void set_time_limit(std::chrono::nanoseconds limit) { limits_.time = limit; }
  void set_run_up(uint32_t instances) { limits_.run_up = instances; }

 private:
  // An executor, and what its present process has been given.
  struct Worker {
    std::unique_ptr<Executor> executor;
    std::shared_ptr<std::vector<Span>> met;
  };
  struct Tried : Attempt {
    Origin origin;
  };
  struct Spent {
    Range range;
    Cost cost;
    uint64_t peak_memory_bytes;
    bool replayed;
  };

  Worker& add_worker();
  Tried attempt(Worker& worker, Range range, bool solo, Limits limits) const;
  Tried next_attempt(BatchPace* pace);
  // Each returns the position up to which the attempt's instances are settled.
  uint32_t settle(Worker& worker, const Tried& tried, FailureBudget& budget);
  uint32_t narrow_down(Worker& worker, Tried failed, FailureBudget& budget);
  uint32_t settle_parts(const Tried& failed, FailureBudget& budget);
  Tried shortest_failing_start(Tried failed);
  std::chrono::nanoseconds time_of_parts(Range range, uint64_t less_each_ns) const;
  void accept(const Worker& worker, const Tried& tried, Range range);
  void blame(const Tried& failed, FailureBudget& budget);

  const Strategy& strategy_;
  ExecutorMaker make_executor_;
  Limits limits_;
  std::deque<Worker> workers_;  // The first lasts. The others hold witnesses of this chunk.
  uint32_t size_ = 0;
  uint64_t first_ = 0;
  Range left_{0, 0};
  std::optional<Origin> running_;  // Of a batch that goes on.
  uint64_t start_ns_ = 0;          // The most that starting can cost; 0 if that is not known.
  std::vector<Spent> spent_;
  const float* latencies_ns_ = nullptr;  // By position, if the strategy takes one at a time.
  uint32_t clocked_end_ = 0;
  Execution whole_, part_;
};

}  // namespace puzzlebench

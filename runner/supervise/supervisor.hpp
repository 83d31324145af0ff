// Gets one strategy through whole chunks, whatever it does, and pins each fault on one instance.
//
// A strategy that takes one instance at a time publishes a cursor, which names the culprit. Any
// other fault, such as a crash inside a batch, is narrowed down by trying the range again in
// parts. A batch that overran is healthy if its parts are and their times explain it.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>

#include "results/records.hpp"
#include "runner/judge/testimony.hpp"
#include "runner/supervise/attempt.hpp"

namespace puzzlebench {

// Shared by all lanes: once it is spent, the strategy is hopeless and the rest is skipped.
struct FaultBudget {
  std::atomic<int64_t> timeouts = std::numeric_limits<int64_t>::max();
  std::atomic<int64_t> crashes = std::numeric_limits<int64_t>::max();  // Out of memory counts too.

  void charge(Outcome outcome, int64_t count = 1) {
    if (outcome == Outcome::timeout) timeouts -= count;
    if (outcome == Outcome::crash || outcome == Outcome::memory) crashes -= count;
  }
  bool spent() const { return timeouts <= 0 || crashes <= 0; }
};

// One strategy's work on one chunk.
struct Execution {
  Testimony testimony;
  ChunkResult measured;                // All but its outcomes and findings.
  uint64_t charged_ns = 0;             // See protocol::Reply.
  std::map<size_t, std::string> logs;  // By position: what was printed before a fault.
  std::string last_log;                // The last thing that was printed at all.
};

class Supervisor {
 public:
  // The strategy, question and input outlive the supervisor.
  Supervisor(const Strategy& strategy, const Question& question, const SharedInput& input,
             Limits limits);

  // Runs what the input holds now. The result, and its witnesses, last until the next call.
  Execution& execute(FaultBudget& budget);

 private:
  bool settle(Range range, FaultBudget& budget);
  bool narrow_down(Range range, const Fault& fault, const std::string& log, FaultBudget& budget);
  void add_measurements(const Attempt& attempt);
  void accept(Range range);
  void blame(const Fault& fault, const std::string& log, FaultBudget& budget);
  void keep_latencies();
  void start_worker();

  const Strategy& strategy_;
  const Question& question_;
  const SharedInput& input_;
  Limits limits_;
  uint32_t max_batch_ = 1;  // Known once a worker has started.
  SharedOutput output_;
  std::optional<WorkerProcess> worker_;
  Execution execution_;
};

}  // namespace puzzlebench

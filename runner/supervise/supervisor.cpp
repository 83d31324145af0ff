#include "runner/supervise/supervisor.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace puzzlebench {
namespace {

// An endless loop costs one time limit at each level of narrowing: four for a full chunk, where
// halving would take thirteen.
constexpr uint32_t narrowing_parts = 16;

}  // namespace

Supervisor::Supervisor(const Strategy& strategy, const Question& question, const SharedInput& input,
                       Limits limits)
    : strategy_(strategy), question_(question), input_(input), limits_(limits) {
  execution_.testimony = {strategy.name, strategy.description.family, strategy.bundled};
}

Execution& Supervisor::execute(FaultBudget& budget) {
  output_.reserve(input_.output_bytes());
  execution_.testimony.claims.assign(input_.size(), {});
  execution_.testimony.reasons.clear();
  execution_.logs.clear();
  execution_.last_log.clear();
  execution_.measured = {};
  execution_.charged_ns = 0;
  execution_.measured.counters.resize(strategy_.description.counter_names.size());
  if (settle({0, input_.size()}, budget) && max_batch_ == 1) keep_latencies();
  return execution_;
}

// True if every instance of the range was answered.
bool Supervisor::settle(Range range, FaultBudget& budget) {
  bool all_answered = true;
  while (range.size() > 0) {
    if (budget.spent()) return false;
    if (!worker_) start_worker();
    const bool solo = max_batch_ == 1;
    Range tried{range.begin, solo ? range.end : range.begin + std::min(range.size(), max_batch_)};
    const Attempt result = attempt(*worker_, input_, output_, tried, solo, limits_);
    const std::string log = worker_->log();
    if (!log.empty()) execution_.last_log = log;
    add_measurements(result);
    if (!result.worker_is_idle) worker_.reset();

    if (!result.fault) {
      accept(tried);
    } else if (result.fault->certain) {
      accept({tried.begin, result.fault->suspect});
      blame(*result.fault, log, budget);
      tried.end = result.fault->suspect + 1;
      all_answered = false;
    } else {
      all_answered &= narrow_down(tried, *result.fault, log, budget);
    }
    range.begin = tried.end;
  }
  return all_answered;
}

bool Supervisor::narrow_down(Range range, const Fault& fault, const std::string& log,
                             FaultBudget& budget) {
  execution_.measured.replayed = true;
  const uint32_t part = (range.size() + narrowing_parts - 1) / narrowing_parts;
  const uint64_t wall_before_ns = execution_.measured.wall_ns;
  bool all_answered = true;
  for (uint32_t begin = range.begin; begin < range.end; begin += part) {
    all_answered &= settle({begin, std::min(begin + part, range.end)}, budget);
  }
  if (!all_answered) return false;

  // A batch that was merely slow has parts that add up to its time. If they are quick, it hung.
  const std::chrono::nanoseconds parts_took(execution_.measured.wall_ns - wall_before_ns);
  if (fault.outcome == Outcome::timeout && parts_took > *limits_.time / 4) return true;

  // A fault that does not come back is still a fault.
  Fault elusive = fault;
  elusive.reason += fmt::format(", among {} instances, but not when they were tried again in parts",
                                range.size());
  blame(elusive, log, budget);
  return false;
}

void Supervisor::add_measurements(const Attempt& attempt) {
  ChunkResult& measured = execution_.measured;
  measured.peak_memory_bytes = std::max(measured.peak_memory_bytes, attempt.peak_memory_bytes);
  if (attempt.fault) return;
  measured.wall_ns += attempt.wall_ns;
  measured.cpu_ns += attempt.cpu_ns;
  execution_.charged_ns += attempt.charged_ns;
  for (size_t i = 0; i < measured.counters.size(); ++i) {
    measured.counters[i] += output_.control().counters[i];
  }
}

void Supervisor::accept(Range range) {
  output_.read_claims(input_, range.begin, range.end, execution_.testimony);
}

void Supervisor::blame(const Fault& fault, const std::string& log, FaultBudget& budget) {
  execution_.testimony.claims[fault.suspect] = {};
  execution_.testimony.reject(fault.suspect, fault.outcome, fault.reason);
  execution_.logs[fault.suspect] = log;
  if (fault.outcome == Outcome::timeout) execution_.measured.wall_ns += limits_.time->count();
  budget.charge(fault.outcome);
}

void Supervisor::keep_latencies() {
  const uint32_t stride = protocol::latency_stride(input_.size());
  const uint64_t* const samples = output_.control().latencies_ns.data();
  execution_.measured.latency_stride = stride;
  execution_.measured.latencies_ns.assign(samples, samples + (input_.size() + stride - 1) / stride);
}

void Supervisor::start_worker() {
  worker_.emplace(strategy_, &question_, input_, output_, limits_);
  max_batch_ = strategy_.batches ? worker_->description().max_batch : 1;
}

}  // namespace puzzlebench

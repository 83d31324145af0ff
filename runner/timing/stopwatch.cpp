#include "runner/timing/stopwatch.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench {
namespace {

using std::chrono::nanoseconds;

// Without a first pass, it is safer to begin with too few instances than with too many.
constexpr double unknown_instance_ns = 25e6;

// What the harness adds to the wait, roughly.
constexpr double worker_ns = 2.5e6, request_ns = 100e3, handling_ns = 150;

nanoseconds as_duration(double time_ns) { return nanoseconds(std::llround(time_ns)); }

}  // namespace

std::vector<Instances> slices_of(Instances instances, size_t slice_size) {
  std::vector<Instances> slices;
  while (!instances.empty()) {
    size_t size = 0;
    for (size_t bytes = 0;
         size < std::min(slice_size, instances.size()) && bytes < max_chunk_bytes;) {
      bytes += instances[size++]->text.size();
    }
    slices.push_back(instances.first(size));
    instances = instances.subspan(size);
  }
  return slices;
}

Stopwatch::Stopwatch(TimedWork& work, size_t strategy, FirstPass first_pass)
    : work_(work),
      index_(strategy),
      strategy_(work.corpus().strategies[strategy]),
      first_pass_(first_pass),
      alive_(strategy_),
      instance_ns_(first_pass.instances > 0 ? std::max(first_pass.work_ns(0), 1.0)
                                            : unknown_instance_ns) {
  if (strategy_.is_command) {
    const bool takes_many = strategy_.batches && work.corpus().settings.chunk_instances != 1;
    method_ = takes_many ? Method::by_difference : Method::less_startup;
    alive_.batches = takes_many;
  }
  measure_start();
  if (first_pass.instances > 0)
    instance_ns_ = std::max(first_pass.work_ns(start_ns_), instance_ns_ / 100);
  if (method_ == Method::by_difference && answers_as_it_reads()) method_ = Method::in_one_process;
}

// A program that buffers gets the warm-up in the same batch.
size_t Stopwatch::max_slice_size() const {
  const size_t batch = work_.corpus().settings.chunk_instances.value_or(max_chunk_instances);
  return method_ == Method::by_difference ? batch - batch / 2 : batch;
}

void Stopwatch::start_process() {
  Limits limits = work_.corpus().settings.limits.for_worker();
  if (strategy_.is_command) limits.look_interval = std::chrono::milliseconds(2);
  met_.clear();
  primer_ = nullptr;
  if (supervisor_ && alive_.starts_processes) return;
  supervisor_.emplace(alive_, work_.executors_for(alive_), limits);
  spent_ns_ += worker_ns;
}

// The limit is long enough for a silent batch, which would be timed in parts if it overran.
const Execution& Stopwatch::execute(Instances instances, double expected_ns) {
  if (alive_.starts_processes) met_.clear();
  met_.insert(met_.end(), instances.begin(), instances.end());
  work_.load(instances);
  supervisor_->set_time_limit(as_duration(4 * expected_ns + 100e6));
  FailureBudget budget{.timeouts = 1, .crashes = 1};
  const Execution& execution = supervisor_->execute(instances.size(), budget);
  spent_ns_ += static_cast<double>(execution.ready_ns + execution.measured.wall_ns) + request_ns +
               handling_ns * static_cast<double>(instances.size());
  return execution;
}

// Null if an isomorph was too hard or was refused. That only ends the warm-up before it.
const Execution* Stopwatch::execute_checked(Instances instances) {
  const double expected_ns = start_ns_ + instance_ns_ * static_cast<double>(instances.size());
  const auto limit_ns = static_cast<double>(work_.corpus().settings.limits.time.count());
  const bool is_warm_up = instances.back()->is_isomorph;
  const Execution& execution =
      execute(instances, is_warm_up ? expected_ns : expected_ns + limit_ns / 4);
  Claims claims = execution.claims;
  work_.check(index_, claims);
  if (claims.reasons.empty()) return &execution;

  const auto& [index, reason] = *claims.reasons.begin();
  const SampledInstance& culprit = *instances[index];
  const Outcome outcome = claims[index].outcome;
  if (culprit.is_isomorph && (outcome == Outcome::timeout || outcome == Outcome::refused)) {
    const Instances warm_up = work_.warm_up(warm_up_size_);
    warm_up_size_ = max_warm_up_size_ = std::ranges::find(warm_up, &culprit) - warm_up.begin();
    has_met_hard_isomorph_ = true;
    return nullptr;
  }
  if (is_program() && !alive_.starts_processes && claims[index].slots == nullptr &&
      (outcome == Outcome::timeout || outcome == Outcome::wrong)) {
    work_.holding_back.insert(index_);
    throw HeldBack();
  }
  LateFailure late;
  late.strategy = index_;
  late.failure = {outcome, culprit.origin};
  late.failure.finding.reason =
      reason + (culprit.is_isomorph ? ", on an isomorph while warming up" : ", while being timed");
  late.instance = culprit.text;
  late.log = execution.origin_of(index).log;
  late.claim = claims[index];
  for (const SampledInstance* given : instances) late.batch.add(given->text);
  for (const SampledInstance* met : met_) late.sequence.add(met->text);
  throw late;  // NOLINT(misc-throw-by-value-catch-by-reference): it has many members to set
}

double Stopwatch::time_slices() {
  double total_ns = 0;
  for (const Instances slice : slices_) total_ns += time_ns(slice);
  return total_ns;
}

double Stopwatch::time_ns(Instances slice) {
  latencies_ns_ = {};
  if (method_ == Method::by_difference) return time_by_difference(slice);
  if (method_ == Method::less_startup) return time_less_startup(slice);
  if (!clocks_each_) return time_in_one_process(slice);
  each_ns_.clear();
  double total_ns = 0;
  for (const Instances one : slices_of(slice, 1)) {
    const double one_ns = time_in_one_process(one);
    each_ns_.push_back(static_cast<float>(one_ns));
    total_ns += one_ns;
  }
  latencies_ns_ = each_ns_;
  return total_ns;
}

double Stopwatch::time_in_one_process(Instances slice) {
  if (std::ranges::find(slice, primer_) == slice.end())
    return static_cast<double>(time(slice).time_ns);
  std::vector rest(slice.begin(), slice.end());
  std::erase(rest, primer_);
  return primer_ns_ + (rest.empty() ? 0 : static_cast<double>(time(rest).time_ns));
}

Cost Stopwatch::time(Instances slice) {
  assert(method_ == Method::in_one_process);
  const Instances run_up = run_up_for(slice);
  std::vector all(run_up.begin(), run_up.end());
  all.insert(all.end(), slice.begin(), slice.end());
  supervisor_->set_run_up(run_up.size());
  const Execution* const execution = execute_checked(all);
  supervisor_->set_run_up(0);
  if (execution == nullptr) {
    restart();
    return time(slice);
  }
  const ChunkResult& measured = execution->measured;
  latencies_ns_ = execution->latencies_ns;
  Cost cost{measured.wall_ns, measured.cpu_ns, measured.time_ns};
  std::ranges::copy(measured.counters, cost.counters.begin());
  return cost;
}

double Stopwatch::time_by_difference(Instances slice) {
  const size_t room =
      work_.corpus().settings.chunk_instances.value_or(max_chunk_instances) - slice.size();
  const Instances warm_up = work_.warm_up(std::min(warm_up_size_, room));
  if (warm_up.empty()) {
    // One figure for every round would put the same error into all, and the interval would miss it.
    const bool probes = !has_easiest_ && start_ns_ > 0;
    const double start_ns = probes ? time_easiest(0).value_or(start_ns_) : start_ns_;
    return static_cast<double>(execute_checked(slice)->measured.time_ns) - start_ns;
  }
  std::vector both(warm_up.begin(), warm_up.end());
  both.insert(both.end(), slice.begin(), slice.end());
  double difference_ns = 0;
  swaps_order_ = !swaps_order_;
  for (const bool is_both : {swaps_order_, !swaps_order_}) {
    const Execution* const execution = execute_checked(is_both ? Instances(both) : warm_up);
    if (execution == nullptr) return time_by_difference(slice);
    difference_ns += (is_both ? 1 : -1) * static_cast<double>(execution->measured.time_ns);
  }
  return difference_ns;
}

double Stopwatch::time_less_startup(Instances slice) {
  const auto total_ns = static_cast<double>(execute_checked(slice)->measured.time_ns);
  if (const auto start_ns = probe_start(std::min<size_t>(slice.size(), 8)))
    starts_ns_.push_back(*start_ns);
  return total_ns - starts_ns_.back() * static_cast<double>(slice.size());
}

}  // namespace puzzlebench

#include "runner/supervise/supervisor.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace puzzlebench {
namespace {

using namespace std::chrono_literals;

// An endless loop costs one time limit at each level of narrowing: four for a full chunk, where
// halving would take thirteen.
constexpr uint32_t narrowing_parts = 16;

Range overlap(Range one, Range other) {
  const uint32_t begin = std::max(one.begin, other.begin);
  return {begin, std::max(begin, std::min(one.end, other.end))};
}

}  // namespace

Supervisor::Supervisor(const Strategy& strategy, ExecutorMaker make_executor, Limits limits)
    : strategy_(strategy), make_executor_(std::move(make_executor)), limits_(limits) {
  whole_.claims = {strategy.name, strategy.description.family,
                   strategy.is_bundled() || strategy.is_reference};
  whole_.claims.is_heuristic = strategy.is_heuristic();
}

void Supervisor::begin(uint32_t size, uint64_t first) {
  assert(!running_);
  if (workers_.empty()) add_worker();
  workers_.resize(1);
  size_ = size;
  first_ = first;
  left_ = {0, size};
  spent_.clear();
  clocked_end_ = 0;
  whole_.claims.each.assign(size, {});
  whole_.claims.reasons.clear();
  whole_.origins.clear();
}

void Supervisor::advance(FailureBudget& budget, BatchPace* pace) {
  Worker& worker = workers_.front();
  if (budget.spent()) {
    if (std::exchange(running_, std::nullopt)) worker.executor->end_worker();
    left_.begin = left_.end;
    return;
  }
  const bool is_piece = running_.has_value();
  const Tried tried = next_attempt(pace);
  const size_t failures_before = whole_.claims.reasons.size();
  const uint32_t end = settle(worker, tried, budget);
  if (tried.range.begin > left_.begin) {
    left_.end = tried.range.begin;
  } else {
    left_.begin = end;
  }
  if (!tried.latencies_ns.empty()) {
    latencies_ns_ = tried.latencies_ns.data() - tried.range.begin;
    clocked_end_ = end;
  }
  if (!tried.origin.is_batch || pace == nullptr) return;
  if (tried.goes_on) pace->note_streaming();
  if (!tried.failure && !is_piece) pace->note(tried.range.size(), tried.cost.wall_ns);
  if (tried.failure && whole_.claims.reasons.size() == failures_before) {
    pace->note_overrun(std::min(tried.range.size(), 2 * (end - tried.range.begin)));
  }
}

Supervisor::Tried Supervisor::next_attempt(BatchPace* pace) {
  Worker& worker = workers_.front();
  if (running_) {
    Tried piece{worker.executor->resume(limits_), *running_};
    piece.origin.log = piece.log;
    if (!piece.goes_on) running_.reset();
    return piece;
  }
  const uint32_t max_batch = worker.executor->max_batch();
  if (max_batch == 1) return attempt(worker, left_, true, limits_);
  uint32_t size = std::min(left_.size(), max_batch);
  if (pace != nullptr) {
    worker.executor->take_turns();
    start_ns_ = pace->quickest_ns();
    size = std::min(size, pace->batch_size());
  }
  // One instance shows the pace. It is the last, so that the first batch still starts at the start.
  const Range range =
      size == 0 ? Range{left_.end - 1, left_.end} : Range{left_.begin, left_.begin + size};
  Tried tried = attempt(worker, range, false, limits_);
  if (tried.goes_on) running_ = tried.origin;
  return tried;
}

Execution& Supervisor::execute(uint32_t size, FailureBudget& budget) {
  begin(size);
  while (settled() < size) advance(budget);
  return take({0, size});
}

Supervisor::Worker& Supervisor::add_worker() {
  return workers_.emplace_back(Worker{make_executor_()});
}

Supervisor::Tried Supervisor::attempt(Worker& worker, Range range, bool solo, Limits limits) const {
  Tried tried{worker.executor->attempt(range, solo, limits)};
  if (!worker.met || strategy_.starts_processes) worker.met = std::make_shared<std::vector<Span>>();
  const Span given{first_ + range.begin, first_ + (solo ? tried.range : range).end};
  worker.met->push_back(given);
  tried.origin = {
      given, worker.met, worker.met->size(), !solo, solo && strategy_.starts_processes, tried.log};
  if (!tried.keeps_worker) worker.met.reset();
  return tried;
}

uint32_t Supervisor::settle(Worker& worker, const Tried& tried, FailureBudget& budget) {
  if (tried.failure && !tried.failure->certain) return narrow_down(worker, tried, budget);
  const Range range = tried.range;
  accept(worker, tried, {range.begin, tried.failure ? tried.failure->suspect : range.end});
  if (tried.failure) {
    if (tried.failure->suspect > range.begin) budget.note_answer();
    blame(tried, budget);
  } else {
    budget.note_answer();
    spent_.push_back({range, tried.cost, tried.peak_memory_bytes, &worker != &workers_.front()});
  }
  return range.end;
}

uint32_t Supervisor::narrow_down(Worker& worker, Tried failed, FailureBudget& budget) {
  const Range range = failed.range;
  Attempt::Failure& failure = *failed.failure;
  const uint32_t end = settle_parts(failed, budget);
  const auto first_failure = whole_.claims.reasons.lower_bound(range.begin);
  const auto last_failure = whole_.claims.reasons.lower_bound(end);
  if (end < range.end || first_failure != last_failure) {
    if (failure.is_paused) worker.executor->end_worker();
    // A time-out may be excused, so it must not pass for the cause of anything else.
    const auto timed_out = [&](const auto& reason) {
      return whole_.claims[reason.first].outcome == Outcome::timeout;
    };
    if (failure.outcome != Outcome::timeout &&
        std::all_of(first_failure, last_failure, timed_out)) {
      failure.reason += fmt::format(", among {} instances", range.size());
      whole_.claims.reasons.erase(failure.suspect);
      blame(failed, budget);
    }
    return end;
  }
  const auto owed = 2 * time_of_parts({failure.suspect, range.end}, 0) - limits_.time.value_or(0s);
  if (failure.is_paused && owed > 0s) {
    const Attempt resumed = worker.executor->resume({owed, limits_.memory_bytes});
    if (!resumed.failure) {  // It keeps the time of its parts, as its own includes the pause.
      accept(worker, failed, range);
      return end;
    }
    if (resumed.failure->outcome != Outcome::timeout) failure = *resumed.failure;
    failure.suspect = resumed.failure->suspect;
  }
  worker.executor->end_worker();
  blame(shortest_failing_start(std::move(failed)), budget);
  return end;
}

// A plugin's batch is tried one instance at a time in one process, which keeps the order.
uint32_t Supervisor::settle_parts(const Tried& failed, FailureBudget& budget) {
  const Range range = failed.range;
  const bool keeps_order = failed.origin.is_batch && !strategy_.starts_processes;
  const bool solo = keeps_order || !failed.origin.is_batch;
  const uint32_t part = keeps_order ? range.size() : (range.size() - 1) / narrowing_parts + 1;
  const size_t failures_before = whole_.claims.reasons.size();
  Worker& worker = add_worker();
  uint32_t end = range.begin;
  while (end < range.end) {
    if (budget.spent() && whole_.claims.reasons.size() > failures_before) {
      end = range.end;
      break;
    }
    const Tried tried = attempt(worker, {end, std::min(end + part, range.end)}, solo, limits_);
    end = settle(worker, tried, budget);
    if (end < tried.range.end && failed.failure->is_paused) break;
    const Range silent{std::min(failed.failure->suspect, end), end};
    if (failed.failure->is_paused && start_ns_ > 0 &&
        time_of_parts(silent, start_ns_) > *limits_.time)
      break;
  }
  worker.executor->end_worker();
  return end;
}

// Every part of the range has passed. The suspect is tried first, as it is usually right.
Supervisor::Tried Supervisor::shortest_failing_start(Tried failed) {
  const Range range = failed.range;
  const Attempt::Failure first = *failed.failure;
  uint32_t passing_end = range.begin;
  std::optional<uint32_t> failing_end;
  const auto try_up_to = [&](uint32_t end) {
    Worker fresh{make_executor_()};
    Limits limits = limits_;
    if (limits.time)
      limits.time =
          std::max(*limits.time, 2 * time_of_parts({std::min(first.suspect, end), end}, 0));
    Tried tried = attempt(fresh, {range.begin, end}, !failed.origin.is_batch, limits);
    if (!tried.failure) {
      passing_end = end;
      return;
    }
    failing_end = tried.range.end;
    if (tried.failure->outcome == first.outcome) tried.failure->reason = first.reason;
    if (tried.failure->outcome == Outcome::timeout) tried.cost = failed.cost;
    failed = std::move(tried);
  };
  try_up_to(first.suspect + 1);
  if (!failing_end && passing_end < range.end) try_up_to(range.end);
  if (!failing_end) {
    failed.failure->reason +=
        fmt::format(", among {} instances, but not when they were tried again", range.size());
    return failed;
  }
  if (*failing_end == first.suspect + 1 && first.suspect > range.begin) try_up_to(first.suspect);
  while (*failing_end > passing_end + 1) try_up_to((passing_end + *failing_end) / 2);
  failed.failure->suspect = *failing_end - 1;
  failed.failure->reason +=
      fmt::format(", as the last of {} in a row, but not alone", *failing_end - range.begin);
  return failed;
}

// Of those that were answered and reach into the range.
std::chrono::nanoseconds Supervisor::time_of_parts(Range range, uint64_t less_each_ns) const {
  uint64_t total_ns = 0;
  for (const Spent& spent : spent_) {
    if (overlap(spent.range, range).size() == 0 ||
        whole_.claims.reasons.contains(spent.range.begin))
      continue;
    total_ns += spent.cost.wall_ns - std::min(less_each_ns, spent.cost.wall_ns);
  }
  return std::chrono::nanoseconds(total_ns);
}

void Supervisor::accept(const Worker& worker, const Tried& tried, Range range) {
  worker.executor->read_claims(range, whole_.claims);
  whole_.origins.push_back(tried.origin);
  if (tried.ran_our_solver) whole_.claims.family.clear();
}

void Supervisor::blame(const Tried& failed, FailureBudget& budget) {
  const auto& [outcome, reason, culprit, certain, is_paused] = *failed.failure;
  whole_.claims[culprit] = {};
  whole_.claims.reject(culprit, outcome, reason);
  whole_.origins.emplace_back(failed.origin).decided = {first_ + culprit, first_ + culprit + 1};
  spent_.push_back({{culprit, culprit + 1}, failed.cost, failed.peak_memory_bytes, false});
  // Waiting for a child that never ends costs as much as a time-out.
  budget.charge(failed.ran_out_of_time ? Outcome::timeout : outcome);
}

Execution& Supervisor::take(Range range) {
  assert(range.end <= settled());
  const bool is_whole = range.size() == size_;
  Execution& taken = is_whole ? whole_ : part_;
  if (!is_whole) {
    part_.claims = whole_.claims.part(range.begin, range.end);
    part_.origins = whole_.origins;
  }
  ChunkResult& measured = taken.measured = {};
  Cost cost;
  for (Spent& spent : spent_) {
    const Range shared = overlap(spent.range, range);
    if (shared.size() == 0) continue;
    cost.take_share(spent.cost, shared.size(), spent.range.size());
    spent.range.begin = shared.end;
    measured.peak_memory_bytes = std::max(measured.peak_memory_bytes, spent.peak_memory_bytes);
    measured.replayed |= spent.replayed;
  }
  measured.wall_ns = cost.wall_ns;
  measured.cpu_ns = cost.cpu_ns;
  measured.time_ns = cost.time_ns;
  measured.starts = cost.starts;
  taken.ready_ns = cost.ready_ns;
  measured.counters.assign(cost.counters.begin(),
                           cost.counters.begin() + strategy_.description.counter_names.size());
  const bool is_clocked =
      range.end <= clocked_end_ && taken.claims.reasons.empty() && !measured.replayed;
  taken.latencies_ns =
      is_clocked ? std::span(latencies_ns_ + range.begin, range.size()) : std::span<const float>();
  return taken;
}

}  // namespace puzzlebench

#include "results/summary.hpp"

#include <algorithm>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_unanswered_streaks = 10'000;

template <class Value>
void keep_first_only(std::map<uint64_t, Value>& by_instance) {
  while (by_instance.size() > max_listed_failures) by_instance.erase(std::prev(by_instance.end()));
}

void add_outcomes(Tally& tally, const ChunkResult& result, uint64_t first,
                  const StrategyRecord& strategy) {
  tally.certain_cells += result.certain_cells;
  tally.certain_cells_found += result.certain_cells_found;
  uint64_t instance = first + 1;
  for (const auto [outcome, length] : result.outcomes) {
    tally.counts[outcome] += length;
    if (outcome >= Outcome::refused && tally.unanswered.size() < max_unanswered_streaks)
      tally.unanswered[instance] = {outcome, length};
    if (outcome == Outcome::unconfirmed && !strategy.may_be_unconfirmed)
      tally.doubt_count += length;
    if (is_failure(outcome, strategy.may_time_out)) {
      tally.failure_count += length;
      for (uint64_t i = 0; i < std::min<uint64_t>(length, max_listed_failures); ++i) {
        const bool full = tally.failures.size() >= max_listed_failures;
        if (full && instance + i > tally.failures.rbegin()->first) break;
        tally.failures[instance + i] = {outcome, {.instance = instance + i}};
      }
    }
    instance += length;
  }
}

Outcome outcome_at(const ChunkResult& result, uint64_t index) {
  for (const auto [outcome, length] : result.outcomes) {
    if (index < length) return outcome;
    index -= length;
  }
  return Outcome::skipped;
}

void add_findings(Tally& tally, const ChunkResult& result, uint64_t first) {
  for (const Finding& finding : result.findings) {
    const Outcome outcome = outcome_at(result, finding.instance - first - 1);
    if (outcome == Outcome::unconfirmed) tally.doubts[finding.instance] = finding;
    if (!finding.reproducer.empty()) tally.replayable[finding.instance] = {outcome, finding};
    const auto failure = tally.failures.find(finding.instance);
    if (failure != tally.failures.end()) failure->second.finding = finding;
  }
  keep_first_only(tally.failures);
  keep_first_only(tally.doubts);
}

void add_measurements(Tally& tally, const ChunkResult& result, uint64_t first) {
  tally.wall_ns += result.wall_ns;
  tally.cpu_ns += result.cpu_ns;
  tally.peak_memory_bytes = std::max(tally.peak_memory_bytes, result.peak_memory_bytes);
  tally.replayed |= result.replayed;
  for (size_t i = 0; i < std::min(tally.counters.size(), result.counters.size()); ++i) {
    tally.counters[i] += result.counters[i];
  }
  tally.data_files = result.data_files;
  tally.time_ns += result.time_ns;
  tally.starts += result.starts;
  for (size_t i = 0; i < result.latencies_ns.size(); ++i) {
    tally.latencies.add(result.latencies_ns[i], result.latency_stride);
    if (!result.slowest.empty()) continue;
    tally.slowest.add({result.latencies_ns[i], first + result.clocked_index(i) + 1});
  }
  for (const TimedInstance& slow : result.slowest) tally.slowest.add(slow);
}

// The instance had been counted as answered. After other failures it would add nothing.
void add_late_failure(Tally& tally, const TimingRecord& timing) {
  if (tally.failure_count > 0) return;
  const Outcome outcome = timing.late_failure.outcome;
  tally.failures[timing.late_finding.instance] = {outcome, timing.late_finding};
  tally.replayable[timing.late_finding.instance] = {outcome, timing.late_finding};
  ++tally.failure_count;
  for (const Outcome accepted : {Outcome::verified, Outcome::agreed, Outcome::unconfirmed}) {
    if (tally.counts[accepted] == 0) continue;
    --tally.counts[accepted];
    ++tally.counts[outcome];
    return;
  }
}

// A program that is too slow for rounds has no others. Only an unbroken run of draws is fair.
void take_latencies_from_charts(Tally& tally, const std::vector<ChartedInstance>& charted) {
  const std::vector<TimedInstance>& times = tally.single_times.times;
  for (const TimedInstance& timed : times) tally.slowest.add(timed);
  for (const ChartedInstance& one : charted) {
    const auto timed = std::ranges::find(times, one.instance, &TimedInstance::instance);
    if (!one.is_drawn || timed == times.end()) break;
    tally.latencies.add(timed->time_ns, 1);
    tally.replayed = false;
  }
}

bool covers(const ChunkResult& result, uint64_t size) {
  uint64_t covered = 0;
  for (const Streak& streak : result.outcomes) covered += streak.length;
  return covered == size && result.latency_stride > 0;
}

}  // namespace

std::optional<Time> Tally::time() const {
  const auto each = [&](Time::Kind kind, uint64_t total_ns) {
    const double ns = static_cast<double>(total_ns) / static_cast<double>(instances);
    return Time{kind, {ns, ns, ns}};
  };
  if (answered_all()) {
    if (is_format_1) return each(Time::Kind::one_pass, std::max(wall_ns, cpu_ns));
    return timing ? steady_time(instances, time_ns, starts, *timing)
                  : each(Time::Kind::at_most, time_ns);
  }
  const uint64_t late = counts[Outcome::timeout] + counts[Outcome::skipped];
  if (counts[Outcome::timeout] == 0 || counts.accepted() + late != instances) return std::nullopt;
  // The mean of those that were tried.
  const double ns = static_cast<double>(solving_ns() + counts[Outcome::timeout] * time_limit_ns) /
                    static_cast<double>(instances - counts[Outcome::skipped]);
  return Time{Time::Kind::at_least, {ns, ns, ns}};
}

uint64_t Tally::solving_ns() const {
  const uint64_t total_ns = is_format_1 ? wall_ns : time_ns;
  if (counts.accepted() == 0) return 0;
  return total_ns - std::min(total_ns, counts[Outcome::timeout] * time_limit_ns);
}

std::optional<double> Tally::par2_ns() const {
  if (instances == 0 || has_bad_answers() || doubt_count > 0) return std::nullopt;
  if (answered_all()) return time()->ns.value;
  const auto unsolved = static_cast<double>(instances - solved());
  return (static_cast<double>(solving_ns()) + 2 * unsolved * static_cast<double>(time_limit_ns)) /
         static_cast<double>(instances);
}

std::optional<Outcome> Tally::why_unanswered(uint64_t instance) const {
  const auto after = unanswered.upper_bound(instance);
  if (after == unanswered.begin()) return std::nullopt;
  const auto& [first, streak] = *std::prev(after);
  return instance < first + streak.length ? std::optional(streak.outcome) : std::nullopt;
}

std::optional<double> Tally::ns_per_instance() const {
  const std::optional<Time> own = time();
  return own && own->is_ranked() ? std::optional(own->ns.value) : std::nullopt;
}

// No start is free, so zero means that it was lost in the noise of a slow solver's work.
std::optional<double> Tally::startup_ns() const {
  const bool is_known = timing && answered_all() && timing->startup_ns > 0;
  return is_known ? std::optional(timing->startup_ns) : std::nullopt;
}

std::optional<uint64_t> Tally::percentile_ns(uint64_t percent) const {
  const auto clocked_ns = has_latencies() ? latencies.percentile_ns(percent) : std::nullopt;
  if (!clocked_ns || !timing || !timing->starts_each) return clocked_ns;
  return *clocked_ns - std::min(*clocked_ns, static_cast<uint64_t>(timing->first_use_ns));
}

// A heuristic that missed certain cells has done less work than the others.
static std::optional<double> ranked_ns(const Tally& tally) {
  return tally.certain_cells_found == tally.certain_cells ? tally.ns_per_instance() : std::nullopt;
}

std::optional<size_t> CorpusSummary::rank_of(const Tally& tally) const {
  if (!ranked_ns(tally)) return std::nullopt;
  return 1 + std::ranges::count_if(tallies, [&](const Tally& other) {
           return ranked_ns(other) && other.time()->is_surely_below(*tally.time());
         });
}

// The rounds' times are warm, and stand in place of the first pass's.
std::map<uint64_t, uint64_t> CorpusSummary::single_times_ns(size_t strategy) const {
  const Tally& tally = tallies[strategy];
  std::map<uint64_t, uint64_t> times_ns;
  const auto add = [&](const std::vector<TimedInstance>& list) {
    for (const auto [time_ns, instance] : list) {
      if (time_ns > 0) times_ns[instance] = time_ns;
    }
  };
  if (tally.timing && !tally.timing->latencies.empty()) {
    add(tally.timing->latencies);
  } else {
    for (const auto& [lot, row] : paired_times.rows()) {
      if (strategy < row.times_ns.size() && row.times_ns[strategy] > 0)
        times_ns[row.instance] = row.times_ns[strategy];
    }
  }
  add(tally.slowest.slowest_first());
  add(tally.single_times.times);
  return times_ns;
}

std::optional<double> CorpusSummary::fastest_ns_per_instance() const {
  std::optional<double> fastest;
  for (const Tally& tally : tallies) {
    const auto time = ranked_ns(tally);
    if (time && (!fastest || *time < *fastest)) fastest = time;
  }
  return fastest;
}

Summary::Summary(const std::vector<RunRecord>& shards)
    : run_(shards.front()), merged_shards_(shards.size()) {
  for (CorpusRecord& corpus : run_.corpora) corpus.planned = 0;
  for (const RunRecord& shard : shards) {
    ids_.insert(shard.id);
    cpus_.insert(shard.machine.cpu + " (" + shard.machine.simd + ")");
    has_unlike_loads_ |=
        shard.jobs != run_.jobs || shard.machine.usable_cores != run_.machine.usable_cores;
    run_.take_heavier_load(shard);
    for (size_t i = 0; i < run_.corpora.size(); ++i) {
      run_.corpora[i].planned += shard.corpora[i].planned;
      run_.corpora[i].has_rounds |= shard.corpora[i].has_rounds;
    }
  }
  for (const CorpusRecord& corpus : run_.corpora) {
    std::vector<Tally>& tallies = corpora_.emplace_back().tallies;
    for (const StrategyRecord& strategy : corpus.strategies) {
      tallies.emplace_back().counters.resize(strategy.counter_names.size());
      tallies.back().is_format_1 = run_.format_version == 1;
      tallies.back().time_limit_ns = corpus.time_limit_ns;
    }
  }
}

void Summary::add(const ChunkRecord& chunk) {
  check_fit(chunk);
  elapsed_ns_ += chunk.elapsed_ns;
  if (chunk.size == 0) return add_rounds(chunk);
  CorpusSummary& corpus = corpora_[chunk.corpus];
  corpus.finished_chunks[chunk.first] = chunk.size;
  corpus.finished_instances += chunk.size;
  for (size_t i = 0; i < chunk.results.size(); ++i) {
    corpus.tallies[i].instances += chunk.size;
    add_outcomes(corpus.tallies[i], chunk.results[i], chunk.first,
                 run_.corpora[chunk.corpus].strategies[i]);
    add_findings(corpus.tallies[i], chunk.results[i], chunk.first);
    add_measurements(corpus.tallies[i], chunk.results[i], chunk.first);
  }
  corpus.paired_times.add(chunk);
  for (const Finding& fault : chunk.corpus_faults) corpus.faults[fault.instance] = fault;
  keep_first_only(corpus.faults);
}

void Summary::add_rounds(const ChunkRecord& record) {
  CorpusSummary& corpus = corpora_[record.corpus];
  corpus.has_had_rounds = true;
  corpus.charted = record.charted;
  corpus.add_timings(record.timings);
  for (const SingleTimes& times : record.single_times) {
    Tally& tally = corpus.tallies[times.strategy];
    tally.single_times = times;
    if (tally.latencies.samples() == 0 && !times.is_unbatched && !times.includes_start)
      take_latencies_from_charts(tally, record.charted);
  }
}

void CorpusSummary::add_timings(const std::vector<TimingRecord>& timings) {
  for (const TimingRecord& timing : timings) {
    Tally& tally = tallies[timing.strategy];
    tally.timing = timing;
    if (timing.late_failure.length > 0) add_late_failure(tally, timing);
    if (timing.latencies.empty()) continue;
    tally.replayed = false;
    tally.latencies = {};
    tally.slowest = {};
    for (const TimedInstance& timed : timing.latencies) tally.latencies.add(timed.time_ns, 1);
    for (const TimedInstance& timed : timing.slowest) tally.slowest.add(timed);
  }
}

bool Summary::complete() const {
  for (size_t i = 0; i < corpora_.size(); ++i) {
    if (run_.corpora[i].has_rounds && !corpora_[i].has_had_rounds) return false;
  }
  return finished_instances() == planned_instances();
}

void Summary::check_fit(const ChunkRecord& chunk) const {
  const auto is_stranger = [&](const auto& timed) {
    return timed.strategy >= corpora_[chunk.corpus].tallies.size();
  };
  const auto covers_chunk = [&](const ChunkResult& result) { return covers(result, chunk.size); };
  if (!ids_.contains(chunk.run) || chunk.corpus >= corpora_.size() ||
      chunk.first + chunk.size > run_.corpora[chunk.corpus].instances ||
      chunk.results.size() != (chunk.size > 0 ? corpora_[chunk.corpus].tallies.size() : 0) ||
      std::ranges::any_of(chunk.timings, is_stranger) ||
      std::ranges::any_of(chunk.single_times, is_stranger) ||
      !std::ranges::all_of(chunk.results, covers_chunk)) {
    throw InputError("this chunk belongs to another run");
  }
  const auto& finished = corpora_[chunk.corpus].finished_chunks;
  const auto after = finished.lower_bound(chunk.first + chunk.size);
  if (after == finished.begin() || chunk.size == 0) return;
  const auto [first, size] = *std::prev(after);
  if (first + size > chunk.first) throw InputError("this chunk is recorded twice");
}

uint64_t Summary::planned_instances() const {
  uint64_t total = 0;
  for (const CorpusRecord& corpus : run_.corpora) total += corpus.planned;
  return total;
}

uint64_t Summary::finished_instances() const {
  uint64_t total = 0;
  for (const CorpusSummary& corpus : corpora_) total += corpus.finished_instances;
  return total;
}

uint64_t Summary::total_of(uint64_t Tally::* count) const {
  uint64_t total = 0;
  for (const CorpusSummary& corpus : corpora_) {
    for (const Tally& tally : corpus.tallies) total += tally.*count;
  }
  return total;
}

bool Summary::has_corpus_faults() const {
  return std::ranges::any_of(corpora_, [](const auto& corpus) { return !corpus.faults.empty(); });
}

int Summary::exit_status() const {
  if (has_corpus_faults()) return 2;
  if (failure_count() > 0 || !complete()) return 1;
  return doubt_count() > 0 ? 3 : 0;
}

}  // namespace puzzlebench

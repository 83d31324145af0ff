#include "runner/run/single_times.hpp"

#include <algorithm>
#include <set>

#include "results/charts/instance_times.hpp"
#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {
namespace {

using InstancePointers = std::vector<const SampledInstance*>;

// What a strategy may spend: enough to go through a small corpus again, if that takes seconds. One
// with time-outs gets more, since its curve is only as good as the share that has a time.
double clocking_budget_ns(const Tally& tally) {
  constexpr double least_ns = 500e6, usual_ns = 6e9, most_ns = 30e9, share_of_a_long_pass = 0.02;
  const double again_ns = 1.25 * static_cast<double>(tally.time_ns);
  if (!tally.answered_all()) return std::clamp(again_ns, least_ns, most_ns);
  return std::clamp(std::max(std::min(again_ns, usual_ns), share_of_a_long_pass * again_ns),
                    least_ns, most_ns);
}

// The slowest of each strategy, and the first that each did not solve.
std::set<uint64_t> notable_numbers(const CorpusSummary& done) {
  std::set<uint64_t> numbers;
  for (const Tally& tally : done.tallies) {
    if (!may_be_charted(tally)) continue;
    for (const TimedInstance& slow : tally.slowest.slowest_first()) numbers.insert(slow.instance);
    size_t left = SlowestInstances::capacity;
    for (const auto& [first, streak] : tally.unanswered) {
      if (streak.outcome == Outcome::skipped) continue;
      for (uint64_t i = 0; i < streak.length && left > 0; ++i, --left) numbers.insert(first + i);
    }
  }
  return numbers;
}

class SingleClock {
 public:
  SingleClock(Corpus corpus, const Sample& sample, const Tally& tally, size_t strategy)
      : corpus_(std::move(corpus)), tally_(tally), times_{.strategy = strategy} {
    Strategy& own = corpus_.strategies[strategy];
    if (!own.is_command && own.max_batch() > 1) {
      times_.is_unbatched = true;
      own.batches = corpus_.settings.batches = false;
    }
    std::ranges::copy_if(
        sample.shuffled(), std::back_inserter(solved_),
        [&](const SampledInstance* one) { return !tally.why_unanswered(one->origin.instance); });
  }

  const Corpus& corpus() const { return corpus_; }
  const SingleTimes& times() const { return times_; }

  // Clocks the instances in order, until the budget is spent. Throws LateFailure.
  void clock(Instances wanted) {
    if (solved_.empty()) return;
    work_.emplace(corpus_, solved_);
    try {
      clock_with_fresh_stopwatch(wanted);
    } catch (const HeldBack&) {
      times_.times.clear();
      clock_with_fresh_stopwatch(wanted);
    }
  }

 private:
  void clock_with_fresh_stopwatch(Instances wanted) {
    Stopwatch& stopwatch = stopwatch_.emplace(
        *work_, times_.strategy, FirstPass{tally_.solved(), tally_.solving_ns(), tally_.starts});
    times_.includes_start = stopwatch.method() != Stopwatch::Method::in_one_process;
    warm_up(wanted);
    const double end_ns = stopwatch.spent_ns() + clocking_budget_ns(tally_);
    InstancePointers again;
    // A quick plugin would feel each request, so it clocks the instances of a slice itself.
    constexpr double quick_ns = 20e3;
    const bool clocks_itself = !stopwatch.is_program() && stopwatch.instance_ns() < quick_ns;
    for (const Instances slice :
         slices_of(wanted, clocks_itself ? stopwatch.max_slice_size() : 1)) {
      if (stopwatch.spent_ns() > end_ns) return;
      const double total_ns =
          stopwatch.time_ns(slice) + (times_.includes_start ? stopwatch.first_use_ns() : 0);
      const std::span<const float> each_ns = stopwatch.latencies_ns();
      if (clocks_itself && each_ns.size() != slice.size()) return;
      for (size_t i = 0; i < slice.size(); ++i) {
        // A lap from which a wait for the core was taken may have nothing left.
        const double time_ns = clocks_itself ? each_ns[i] : total_ns;
        time_ns >= 1 || !clocks_itself ? note(*slice[i], time_ns) : again.push_back(slice[i]);
      }
    }
    for (const SampledInstance* const& one : again) note(*one, stopwatch.time_ns({&one, 1}));
  }

  void note(const SampledInstance& instance, double time_ns) {
    times_.times.push_back(
        {static_cast<uint64_t>(std::max(time_ns, 1.0)), instance.origin.instance});
  }

  // Only a quick solver feels a cold start. For a plugin, a few instances that are not wanted are
  // enough. A program may have to compile first, and gets the warm-up of a round.
  void warm_up(Instances wanted) {
    constexpr double warm_up_ns = 5e6;
    constexpr size_t most = 256;
    const auto fitting =
        times_.includes_start ? 0 : static_cast<size_t>(warm_up_ns / stopwatch_->instance_ns());
    const Instances last = Instances(solved_).last(std::min({fitting, most, solved_.size()}));
    InstancePointers others;
    std::ranges::copy_if(last, std::back_inserter(others), [&](const SampledInstance* one) {
      return !stopwatch_->is_program() && std::ranges::count(wanted, one) == 0;
    });
    if (!last.empty() && others.empty())
      stopwatch_->calibrate(slices_of(last, stopwatch_->max_slice_size()));
    stopwatch_->restart();
    for (const Instances slice : slices_of(others, stopwatch_->max_slice_size()))
      stopwatch_->time_ns(slice);
  }

  Corpus corpus_;  // With the strategy as it is clocked.
  const Tally& tally_;
  SingleTimes times_;
  InstancePointers solved_;
  std::optional<TimedWork> work_;
  std::optional<Stopwatch> stopwatch_;
};

// Records them, and gives them in the order of clocking: a few of the drawn ones, so that a slow
// strategy has a curve at all, then the notable ones, then the rest.
InstancePointers choose_charted(const Sample& sample, const NotableInstances& slowest,
                                const CorpusSummary& done, std::vector<ChartedInstance>& charted) {
  constexpr size_t first_drawn = 20;
  std::set<uint64_t> notable = notable_numbers(done);
  InstancePointers first;
  InstancePointers rest;
  const auto add = [&](const SampledInstance& one, bool is_drawn) {
    const bool is_notable = notable.erase(one.origin.instance) > 0;
    if (!is_drawn && !is_notable) return;
    (is_notable || charted.size() < first_drawn ? first : rest).push_back(&one);
    charted.push_back({one.origin.instance, one.origin.place, is_drawn});
  };
  for (const SampledInstance* one : sample.shuffled())
    add(*one, charted.size() < PairedTimes::capacity);
  for (const auto& [number, one] : slowest) add(one, false);
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

}  // namespace

void keep_slowest(const JudgedChunk& judged, const CorpusSummary& done, NotableInstances& kept) {
  const Chunk& chunk = judged.chunk;
  for (const Tally& tally : done.tallies) {
    for (const auto [time_ns, instance] : tally.slowest.slowest_first()) {
      if (instance <= chunk.first || instance > chunk.first + chunk.size) continue;
      const size_t index = instance - chunk.first - 1;
      kept[instance] = {std::string(chunk.instances[index]), chunk.finding(index, "")};
    }
  }
}

void add_single_times(
    const Corpus& corpus, const Sample& sample, const NotableInstances& slowest, CorpusSummary done,
    ChunkRecord& rounds,
    const std::function<std::string(const Corpus&, const LateFailure&)>& on_failure) {
  done.add_timings(rounds.timings);
  const InstancePointers charted = choose_charted(sample, slowest, done, rounds.charted);
  for (size_t strategy = 0; strategy < done.tallies.size(); ++strategy) {
    const Tally& tally = done.tallies[strategy];
    const bool failed_late = tally.timing && tally.timing->late_failure.length > 0;
    // A shard does not know which of the other shards' instances a strategy has solved.
    const bool is_known = tally.answered_all() || tally.instances == corpus.scan.instances;
    if (!may_be_charted(tally) || tally.solved() == 0 || failed_late || !is_known) continue;
    const std::map<uint64_t, uint64_t> known_ns = done.single_times_ns(strategy);
    InstancePointers wanted;
    std::ranges::copy_if(charted, std::back_inserter(wanted), [&](const SampledInstance* one) {
      return !known_ns.contains(one->origin.instance) &&
             !tally.why_unanswered(one->origin.instance);
    });
    if (wanted.empty()) continue;
    SingleClock clock(corpus, sample, tally, strategy);
    try {
      clock.clock(wanted);
    } catch (const LateFailure& late) {
      // It was solved in time when it was judged, so a time-out only ends the clocking.
      if (late.failure.outcome != Outcome::timeout && tally.failure_count == 0) {
        auto timing = std::ranges::find(rounds.timings, strategy, &TimingRecord::strategy);
        if (timing == rounds.timings.end()) timing = rounds.timings.insert(timing, {strategy});
        timing->late_failure = {late.failure.outcome, 1};
        timing->late_finding = late.failure.finding;
        timing->late_finding.reproducer = on_failure(clock.corpus(), late);
      }
    }
    if (!clock.times().times.empty()) rounds.single_times.push_back(clock.times());
  }
}

}  // namespace puzzlebench

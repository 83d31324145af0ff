#include "results/charts/instance_times.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "results/report/ranking.hpp"

namespace puzzlebench {
namespace {

constexpr size_t least_fair_size = 10;

// A run that had no rounds, or is from an earlier release, has chosen none.
std::vector<ChartedInstance> instances_to_chart(const CorpusSummary& corpus) {
  std::vector<ChartedInstance> instances = corpus.charted;
  if (!instances.empty()) return instances;
  for (const Tally& tally : corpus.tallies) {
    if (!tally.timing) continue;
    const std::vector<TimedInstance>& timed = tally.timing->latencies;
    for (size_t i = instances.size(); i < std::min(timed.size(), PairedTimes::capacity); ++i)
      instances.push_back({timed[i].instance});
  }
  if (instances.empty()) {
    for (const auto& [lot, row] : corpus.paired_times.rows()) instances.push_back({row.instance});
  }
  for (const Tally& tally : corpus.tallies) {
    for (const TimedInstance& slow : tally.slowest.slowest_first()) {
      if (std::ranges::count(instances, slow.instance, &ChartedInstance::instance) == 0)
        instances.push_back({.instance = slow.instance, .is_drawn = false});
    }
  }
  return instances;
}

bool has_start_in_single_times(const ResultView& result) {
  const Tally& tally = result.tally;
  return tally.single_times.includes_start ||
         (result.strategy.includes_process_start && tally.latencies.samples() > 0 &&
          (!tally.timing || tally.timing->latencies.empty()));
}

void find_distribution(ClockedStrategy& clocked) {
  const Tally& tally = clocked.result->tally;
  if (tally.answered_all() && !tally.replayed && tally.latencies.samples() >= clocked.fair_size) {
    clocked.distribution = tally.latencies.buckets();
    std::erase_if(clocked.distribution, [](const auto& bucket) { return bucket.last_ns == 0; });
    clocked.distribution_basis = tally.latencies.samples();
    return;
  }
  clocked.distribution_basis = clocked.fair_size;
  for (size_t i = 0; i < clocked.fair_size; ++i) {
    if (clocked.times_ns[i] > 0)
      clocked.distribution.push_back({static_cast<uint64_t>(clocked.times_ns[i]), 1});
  }
  std::ranges::sort(clocked.distribution, {}, &LatencyHistogram::Bucket::last_ns);
}

ClockedStrategy clocked_on(const std::vector<ChartedInstance>& instances,
                           const ResultView& result) {
  const Tally& tally = result.tally;
  ClockedStrategy clocked{&result, result.strategy.name};
  const std::map<uint64_t, uint64_t> known_ns =
      result.done.single_times_ns(&tally - result.done.tallies.data());
  for (const ChartedInstance& charted : instances) {
    double time_ns = not_clocked;
    if (known_ns.contains(charted.instance))
      time_ns = static_cast<double>(known_ns.at(charted.instance));
    if (const auto outcome = tally.why_unanswered(charted.instance))
      time_ns = outcome == Outcome::skipped ? not_tried : not_solved;
    if (charted.is_drawn && time_ns != not_clocked && clocked.fair_size == clocked.times_ns.size())
      ++clocked.fair_size;
    clocked.times_ns.push_back(time_ns);
  }
  find_distribution(clocked);
  if (tally.solved() == 0) clocked.label += " (solved none)";
  if (tally.single_times.is_unbatched) clocked.label += " (unbatched)";
  if (has_start_in_single_times(result)) clocked.label += " (with start-up)";
  return clocked;
}

const char* why_not_charted(const Tally& tally) {
  if (tally.instances == tally.counts[Outcome::skipped]) return "not tried";
  if (tally.has_bad_answers()) return "wrong or disputed answers";
  if (tally.doubt_count > 0) return "unconfirmed claims";
  if (tally.certain_cells_found != tally.certain_cells) return "missed certain cells";
  if (is_hidden_by_start(tally))
    return "start-up hides single instances; use `feed: many`, and flush each answer";
  return nullptr;
}

}  // namespace

bool is_hidden_by_start(const Tally& tally) {
  constexpr double least_share_of_start = 0.1;
  return tally.answered_all() && tally.timing && tally.timing->is_difference &&
         tally.time()->ns.value < least_share_of_start * tally.timing->first_use_ns;
}

bool may_be_charted(const Tally& tally) { return why_not_charted(tally) == nullptr; }

InstanceTimes::InstanceTimes(const CorpusView& corpus)
    : instances(instances_to_chart(corpus.done)) {
  drawn = std::stable_partition(instances.begin(), instances.end(),
                                std::mem_fn(&ChartedInstance::is_drawn)) -
          instances.begin();
  std::map<std::string_view, std::vector<std::string_view>> left_out;  // By reason.
  for (const ResultView* result : in_order_of_rank(corpus)) {
    const char* reason = why_not_charted(result->tally);
    if (reason == nullptr) {
      ClockedStrategy clocked = clocked_on(instances, *result);
      const bool has_enough = !clocked.distribution.empty() &&
                              clocked.distribution_basis >= std::min(drawn, least_fair_size);
      if (has_enough || result->tally.solved() == 0) {
        strategies.push_back(std::move(clocked));
        continue;
      }
      reason = "too few instances could be clocked alone";
    }
    left_out[reason].emplace_back(result->strategy.name);
  }
  for (const auto& [reason, names] : left_out)
    notes.push_back(fmt::format("Left out: {} ({}).", fmt::join(names, ", "), reason));
  const auto note_if_any = [&](auto applies, const char* note) {
    if (std::ranges::any_of(strategies, applies, &ClockedStrategy::result))
      notes.emplace_back(note);
  };
  note_if_any(
      [](const ResultView* one) { return one->tally.single_times.is_unbatched; },
      "Unbatched: given one instance at a time for these charts, so without its batch speed.");
  note_if_any([](const ResultView* one) { return has_start_in_single_times(*one); },
              "With start-up: each instance had a process of its own.");
  note_if_any([](const ResultView* one) { return one->tally.counts[Outcome::skipped] > 0; },
              "Skipped instances count as unsolved.");
}

std::vector<Loss> InstanceTimes::worst_losses(const ClockedStrategy& loser, size_t most) const {
  std::vector<Loss> losses;
  for (size_t i = 0; i < instances.size(); ++i) {
    const ClockedStrategy* winner = nullptr;
    for (const ClockedStrategy& other : strategies) {
      if (other.times_ns[i] > 0 && (winner == nullptr || other.times_ns[i] < winner->times_ns[i]))
        winner = &other;
    }
    const double own_ns = loser.times_ns[i];
    if (winner == nullptr || winner == &loser || (own_ns <= 0 && own_ns != not_solved)) continue;
    losses.push_back({i, winner, own_ns == not_solved ? HUGE_VAL : own_ns / winner->times_ns[i]});
  }
  std::ranges::stable_sort(losses, std::greater(), &Loss::ratio);
  losses.resize(std::min(most, losses.size()));
  return losses;
}

std::string InstanceTimes::name_of_instance(uint64_t instance) const {
  const auto found = std::ranges::find(instances, instance, &ChartedInstance::instance);
  if (found == instances.end() || found->place.empty()) return fmt::format("#{}", instance);
  return fmt::format("#{} ({})", instance, found->place.substr(found->place.rfind('/') + 1));
}

}  // namespace puzzlebench

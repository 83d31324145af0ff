#include "results/gate/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace puzzlebench {
namespace {

// The largest k for which fewer than k heads in n fair tosses has a chance of at most `tail`.
size_t sign_test_rank(size_t n, double tail) {
  size_t k = 0;
  double exactly_k = std::ldexp(1.0, -static_cast<int>(n));
  double at_most_k = exactly_k;
  while (at_most_k <= tail) {
    exactly_k *= static_cast<double>(n - k) / static_cast<double>(k + 1);
    at_most_k += exactly_k;
    ++k;
  }
  return k;
}

std::vector<double> sums_of(const std::vector<std::vector<double>>& rounds) {
  std::vector<double> sums;
  sums.reserve(rounds.size());
  for (const std::vector<double>& round : rounds)
    sums.push_back(std::accumulate(round.begin(), round.end(), 0.0));
  return sums;
}

// Each round's sum, with each slice's time drawn in to near its median over the rounds.
std::vector<double> calm_sums_of(std::vector<std::vector<double>> rounds) {
  constexpr double kept_deviations = 2;
  std::vector<double> column(rounds.size());
  for (size_t slice = 0; slice < rounds.front().size(); ++slice) {
    for (size_t i = 0; i < rounds.size(); ++i) column[i] = rounds[i][slice];
    const double median = median_of(column);
    for (double& time_ns : column) time_ns = std::abs(time_ns - median);
    const double reach = kept_deviations * median_of(column);
    for (std::vector<double>& round : rounds)
      round[slice] = std::clamp(round[slice], median - reach, median + reach);
  }
  return sums_of(rounds);
}

void play_round(PairedWork& work, Random& random, RoundTimes& times_ns) {
  std::array order{Side::baseline, Side::candidate};
  random.shuffle(order);
  work.start_round(order);
  for (const Side side : order) times_ns[side].emplace_back();
  for (size_t slice = 0; slice < work.slices(); ++slice) {
    random.shuffle(order);
    for (const Side side : order) times_ns[side].back().push_back(work.time_ns(side, slice));
  }
}

}  // namespace

Estimate median_with_interval(std::vector<double> values, double risk) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::ranges::sort(values);
  const size_t rank = sign_test_rank(values.size(), risk / 2);
  if (rank == 0) return {median_of(values), -infinity, infinity};
  return {median_of(values), values[rank - 1], values[values.size() - rank]};
}

Timing weigh_rounds(const RoundTimes& times_ns, double threshold, double risk) {
  std::vector<std::vector<double>> differences = times_ns.candidate;
  for (size_t round = 0; round < differences.size(); ++round) {
    std::ranges::transform(differences[round], times_ns.baseline[round], differences[round].begin(),
                           std::minus());
  }
  Estimate change = median_with_interval(calm_sums_of(differences), risk);
  double baseline_ns = median_of(calm_sums_of(times_ns.baseline));

  // A cost that strikes at random, such as a garbage collector's, shows only in the plain mean. A
  // stall of the machine's does too, but is seldom more than one standard error of it.
  constexpr size_t rounds_that_tell = 96;
  const auto [mean, error] = mean_of(sums_of(differences));
  const double chance_ns = differences.size() < rounds_that_tell ? 0 : 1.5 * error;
  if (std::abs(mean - change.value) > std::max(3 * error, threshold / 2 * baseline_ns)) {
    change = {mean, mean - 3.5 * error, mean + 3.5 * error};
    baseline_ns = mean_of(sums_of(times_ns.baseline)).value;
  } else if (mean - change.value > std::max(threshold * baseline_ns, chance_ns)) {
    change.high = std::max(change.high, mean);  // More rounds have to tell.
  }

  // Where start-up was subtracted, the work may have drowned in its noise.
  const bool is_seen = median_with_interval(calm_sums_of(times_ns.baseline), risk).low > 0;
  baseline_ns = std::max(baseline_ns, 1.0);
  const Ratio ratio{std::max(1 + change.value / baseline_ns, 0.0),
                    std::max(1 + change.low / baseline_ns, 0.0),
                    is_seen || change.high <= 0 ? std::max(1 + change.high / baseline_ns, 0.0)
                                                : std::numeric_limits<double>::infinity()};
  return {weigh_ratio(ratio, threshold),
          ratio,
          differences.size(),
          {baseline_ns, baseline_ns * ratio.median}};
}

Decision weigh_ratio(Ratio ratio, double threshold) {
  if (ratio.lower > 1 && ratio.median > 1 + threshold) return Decision::fail;
  return ratio.upper < 1 + threshold ? Decision::pass : Decision::inconclusive;
}

Timing play_until_decided(PairedWork& work, Rule rule, Random& random) {
  constexpr double patience_ns = 60e9;  // No further look is begun after this long.
  const double risk = total_risk / static_cast<double>(looks.size() * rule.groups);
  RoundTimes times_ns;
  Timing timing;
  for (const size_t rounds : looks) {
    while (times_ns.baseline.size() < rounds) play_round(work, random, times_ns);
    timing = weigh_rounds(times_ns, rule.threshold, risk);
    const bool has_interval = sign_test_rank(rounds, risk / 2) > 0;
    if (timing.decision != Decision::inconclusive ||
        (has_interval && work.spent_ns() > patience_ns))
      break;
  }
  return timing;
}

// The longer it has taken, the wider an interval will do.
Timing play_until_precise(PairedWork& work, Random& random) {
  constexpr size_t least_rounds = 9;
  constexpr std::array<std::pair<double, double>, 4> enough{
      {{0, 0.003}, {1e9, 0.005}, {1.7e9, 0.01}, {6e9, 0.02}}};
  constexpr double patience_ns = 30e9;
  RoundTimes times_ns;
  while (true) {
    play_round(work, random, times_ns);
    const size_t rounds = times_ns.baseline.size();
    if (rounds < least_rounds || rounds % 3 != 0) continue;
    Timing timing = weigh_rounds(times_ns, 0.02, total_risk);
    timing.decision = Decision::pass;
    const double half_width = (timing.ratio.upper - timing.ratio.lower) / 2 / timing.ratio.median;
    const auto is_met = [&](auto limits) {
      return work.spent_ns() >= limits.first && half_width <= limits.second;
    };
    if (std::ranges::any_of(enough, is_met) || work.spent_ns() > patience_ns ||
        rounds >= looks.back())
      return timing;
  }
}

std::vector<size_t> find_suspects(const ChunkTimes& times_ns, double threshold) {
  if (!find_loss(times_ns, 1 + threshold, 0)) return {};
  const auto& [before, now] = times_ns;
  std::vector<std::pair<double, size_t>> excesses_ns;
  double total_excess_ns = 0;
  for (size_t chunk = 0; chunk < before.size(); ++chunk) {
    if (before[chunk] == 0 || now[chunk] == 0) continue;
    const double allowed_ns = static_cast<double>(before[chunk]) * (1 + threshold / 2);
    excesses_ns.emplace_back(static_cast<double>(now[chunk]) - allowed_ns, chunk);
    total_excess_ns += excesses_ns.back().first;
  }
  std::ranges::sort(excesses_ns, std::greater());
  std::vector<size_t> suspects;
  for (const auto& [excess_ns, chunk] : excesses_ns) {
    if (total_excess_ns <= 0) break;
    suspects.push_back(chunk);
    total_excess_ns -= excess_ns;
  }
  return suspects;
}

std::optional<Sides<double>> find_loss(const ChunkTimes& times_ns, double ratio, double margin_ns) {
  const auto& [before, now] = times_ns;
  Sides<double> total_ns{};
  for (size_t chunk = 0; chunk < before.size(); ++chunk) {
    if (before[chunk] == 0 || now[chunk] == 0) continue;
    total_ns.baseline += static_cast<double>(before[chunk]);
    total_ns.candidate += static_cast<double>(now[chunk]);
  }
  const double allowed_ns = total_ns.baseline * ratio + margin_ns;
  return total_ns.candidate > allowed_ns ? std::optional(total_ns) : std::nullopt;
}

}  // namespace puzzlebench

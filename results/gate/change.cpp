#include "results/gate/change.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace puzzlebench {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// So many repeats show how noisy a round is.
constexpr size_t least_repeats = 6;

// Of a round.
struct Change {
  Estimate ns;
  double baseline_ns;
};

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

// With one window, each slice has been timed in every round, so a stall shows and can be left out.
Change change_in_one_window(const RoundTimes& times_ns, double threshold, double risk) {
  std::vector<std::vector<double>> differences = times_ns.candidate;
  for (size_t round = 0; round < differences.size(); ++round) {
    std::ranges::transform(differences[round], times_ns.baseline[round], differences[round].begin(),
                           std::minus());
  }
  Change change{median_with_interval(calm_sums_of(differences), risk),
                median_of(calm_sums_of(times_ns.baseline))};

  // A cost that strikes at random, such as a garbage collector's, shows only in the plain mean. A
  // stall of the machine's does too, but is seldom more than one standard error of it.
  constexpr size_t rounds_that_tell = 96;
  const auto [mean, error] = mean_of(sums_of(differences));
  const double chance_ns = differences.size() < rounds_that_tell ? 0 : 1.5 * error;
  if (std::abs(mean - change.ns.value) > std::max(3 * error, threshold / 2 * change.baseline_ns)) {
    return {around(mean, 3.5 * error), mean_of(sums_of(times_ns.baseline)).value};
  }
  if (mean - change.ns.value > std::max(threshold * change.baseline_ns, chance_ns))
    change.ns.high = std::max(change.ns.high, mean);  // More rounds have to tell.
  return change;
}

// The mean of a window's rounds.
Sides<double> means_of(const RoundTimes& window) {
  Sides<double> means_ns{};
  for (const Side side : {Side::baseline, Side::candidate}) {
    for (const double sum_ns : sums_of(window[side]))
      means_ns[side] += sum_ns / static_cast<double>(window[side].size());
  }
  return means_ns;
}

Sides<double> totals_of(std::span<const RoundTimes> windows) {
  Sides<double> totals_ns{};
  for (const RoundTimes& window : windows) {
    const auto [baseline_ns, candidate_ns] = means_of(window);
    totals_ns.baseline += baseline_ns;
    totals_ns.candidate += candidate_ns;
  }
  return totals_ns;
}

double ratio_of(double candidate_ns, double baseline_ns) {
  return candidate_ns / std::max(baseline_ns, 1.0);
}

// The windows that are still to come may differ as much as these do, as when a solver's search has
// a new order. Leaving each out in turn (the jackknife) shows that, even if one outweighs the rest.
double margin_of_a_sample(std::span<const RoundTimes> windows, double risk) {
  const Sides<double> totals_ns = totals_of(windows);
  std::vector<double> ratios;
  for (const RoundTimes& window : windows) {
    const auto [baseline_ns, candidate_ns] = means_of(window);
    ratios.push_back(
        ratio_of(totals_ns.candidate - candidate_ns, totals_ns.baseline - baseline_ns));
  }
  const auto degrees = static_cast<double>(windows.size() - 1);
  return t_quantile(degrees, risk) * degrees * mean_of(ratios).standard_error;
}

// What some windows' repeats show of the noise, each weighted by its degrees of freedom.
struct Noise {
  double degrees = 0, squared_errors = 0, squares = 0, fourth_powers = 0;

  void add(double repeats, double errors, double square) {
    degrees += repeats;
    squared_errors += errors;
    squares += repeats * square;
    fourth_powers += repeats * square * square;
  }
};

// What a round of it costs, about. It is above zero.
double weight_of(const RoundTimes& window) {
  const auto [baseline_ns, candidate_ns] = means_of(window);
  return (std::abs(baseline_ns) + std::abs(candidate_ns)) / 2 + 1;
}

double median_weight_of(std::span<const RoundTimes> windows) {
  std::vector<double> weights;
  std::ranges::transform(windows, std::back_inserter(weights), weight_of);
  return median_of(weights);
}

// Only noise is left. Part of it is a share of a window's time. The rest, as from a start-up that
// was subtracted, is the same for all, and shows in the light windows.
double margin_of_the_whole(std::span<const RoundTimes> windows, double risk) {
  const Sides<double> totals_ns = totals_of(windows);
  const double ratio = ratio_of(totals_ns.candidate, totals_ns.baseline);
  const double median_weight = median_weight_of(windows);
  Noise all;
  Noise light;
  double exposure = 0;
  double fixed_exposure = 0;
  for (const RoundTimes& window : windows) {
    std::vector<double> errors_ns = sums_of(window.candidate);
    std::ranges::transform(errors_ns, sums_of(window.baseline), errors_ns.begin(),
                           [&](double now, double before) { return now - ratio * before; });
    const auto rounds = static_cast<double>(errors_ns.size());
    const double square = std::pow(weight_of(window), 2);
    exposure += square / rounds;
    fixed_exposure += 1 / rounds;
    if (errors_ns.size() == 1) continue;
    const double errors = std::pow(mean_of(errors_ns).standard_error, 2) * rounds * (rounds - 1);
    all.add(rounds - 1, errors, square);
    if (weight_of(window) <= median_weight) light.add(rounds - 1, errors, square);
  }
  if (light.degrees == 0) return infinity;
  const double share = all.squared_errors / all.squares;
  const double shared = share * exposure;
  const double fixed =
      std::max(light.squared_errors - share * light.squares, 0.0) / light.degrees * fixed_exposure;
  if (shared + fixed == 0) return 0;
  // Satterthwaite's rule: the repeats of a window that outweighs the rest are all that count.
  const double shared_degrees = all.squares * all.squares / all.fourth_powers;
  const double degrees = std::pow(shared + fixed, 2) /
                         (shared * shared / shared_degrees + fixed * fixed / light.degrees);
  return t_quantile(degrees, risk) * ratio_of(std::sqrt(shared + fixed), totals_ns.baseline);
}

Change change_over(std::span<const RoundTimes> windows, double margin) {
  const auto [baseline_ns, candidate_ns] = totals_of(windows);
  const auto count = static_cast<double>(windows.size());
  return {around((candidate_ns - baseline_ns) / count, margin * std::abs(baseline_ns) / count),
          baseline_ns / count};
}

}  // namespace

Estimate median_with_interval(std::vector<double> values, double risk) {
  std::ranges::sort(values);
  const size_t rank = sign_test_rank(values.size(), risk / 2);
  if (rank == 0) return {median_of(values), -infinity, infinity};
  return {median_of(values), values[rank - 1], values[values.size() - rank]};
}

size_t WindowTimes::rounds() const {
  size_t total = 0;
  for (const RoundTimes& window : windows_) total += window.baseline.size();
  return total;
}

size_t WindowTimes::next_window() const {
  if (windows_.size() == 1) return 0;
  if (rounds() < windows_.size()) return rounds();
  const double median_weight = median_weight_of(windows_);
  const bool wants_light = (rounds() - windows_.size()) % 2 == 1;
  const auto gain = [&](const RoundTimes& window) {
    const double weight = weight_of(window);
    const auto rounds = static_cast<double>(window.baseline.size());
    if (wants_light) return weight <= median_weight ? 1 / rounds : 0;
    return weight / (rounds * (rounds + 1));
  };
  return std::ranges::max_element(windows_, {}, gain) - windows_.begin();
}

bool WindowTimes::covers_all() const {
  return windows_.size() == 1 || rounds() >= windows_.size() + least_repeats;
}

Timing WindowTimes::weigh(double threshold, double risk) const {
  const auto timed = std::span(windows_).first(std::min(rounds(), windows_.size()));
  const Change change = windows_.size() == 1
                            ? change_in_one_window(windows_.front(), threshold, risk)
                            : change_over(timed, covers_all() ? margin_of_the_whole(timed, risk)
                                                              : margin_of_a_sample(timed, risk));

  // Where start-up was subtracted, the work may have drowned in its noise.
  std::vector<double> baselines_ns;
  for (const RoundTimes& window : timed)
    std::ranges::copy(calm_sums_of(window.baseline), std::back_inserter(baselines_ns));
  const bool is_seen = median_with_interval(baselines_ns, risk).low > 0;

  const double baseline_ns = std::max(change.baseline_ns, 1.0);
  const auto as_ratio = [&](double change_ns) {
    return std::max(1 + change_ns / baseline_ns, 0.0);
  };
  const Ratio ratio{as_ratio(change.ns.value), as_ratio(change.ns.low),
                    is_seen || change.ns.high <= 0 ? as_ratio(change.ns.high) : infinity};
  return {
      weigh_ratio(ratio, threshold), ratio, rounds(), {baseline_ns, baseline_ns * ratio.median}};
}

}  // namespace puzzlebench

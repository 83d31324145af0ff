#include "results/times.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>

namespace puzzlebench {
namespace {

// A machine's speed drifts between runs in ways that no one run can see, and more so for a pass
// that is not repeated. docs/maintainers/timing.md has how often the intervals hold.
constexpr double drift = 0.028;
constexpr double drift_of_one_pass = 0.05;

}  // namespace

// The density of atan(t / root(degrees)) is a power of its cosine, and is summed from the tail.
double t_quantile(double degrees, double risk) {
  constexpr int steps = 400;
  const double widest = std::min(std::numbers::pi / 2, 8 / std::sqrt(degrees));
  const double step = widest / steps;
  std::array<double, steps> masses{};
  for (int i = 0; i < steps; ++i)
    masses[i] = std::pow(std::cos(widest - (i + 0.5) * step), degrees - 1);
  double left = risk * std::accumulate(masses.begin(), masses.end(), 0.0);
  int i = 0;
  while (left > masses[i]) left -= masses[i++];
  return std::sqrt(degrees) * std::tan(widest - (i + left / masses[i]) * step);
}

Estimate around(double value, double half_width) {
  return {value, value - half_width, value + half_width};
}

double median_of(std::vector<double> values) {
  assert(!values.empty());
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Mean mean_of(std::span<const double> values) {
  assert(values.size() >= 2);
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (n - 1) / n)};
}

Estimate estimate_from(const std::vector<double>& rounds) {
  constexpr size_t enough_for_a_median = 6;
  constexpr double real_difference = 0.05;
  auto [value, error] = mean_of(rounds);
  const double median = median_of(rounds);
  if (rounds.size() >= enough_for_a_median && std::abs(value - median) < real_difference * median) {
    std::vector<double> deviations = rounds;
    for (double& round : deviations) round = std::abs(round - median);
    // For normal noise, the median's standard error is 1.86 median deviations over the root of n.
    error = 1.86 * median_of(deviations) / std::sqrt(rounds.size());
    value = median;
  }
  // A repeat has an error of its own.
  const double chance =
      std::numbers::sqrt2 * t_quantile(static_cast<double>(rounds.size() - 1)) * error;
  return around(value, std::hypot(chance, drift * value));
}

Estimate estimate_from_one_pass(double work_ns, double startup_ns) {
  constexpr double startup_error = 0.25;
  return around(work_ns,
                std::hypot(drift_of_one_pass * (work_ns + startup_ns), startup_error * startup_ns));
}

// An interrupt is charged to whoever has the core, and would pass for a collector's pause. And the
// state of the caches, and of the core's other thread, lasts for longer than all rounds do.
Estimate estimate_from_rounds_of(size_t instances, std::vector<double> instance_ns) {
  constexpr double interrupt_ns = 100e3, round_drift_ns = 150, most_drift = 0.1;
  const auto count = static_cast<double>(instances);
  const double median = median_of(instance_ns);
  for (double& time_ns : instance_ns) {
    if ((time_ns - median) * count < interrupt_ns && median > 0)
      time_ns = std::min(time_ns, 1.25 * median);
  }
  const Estimate estimate = estimate_from(instance_ns);
  const double drift_ns = std::min(round_drift_ns / count, most_drift * estimate.value);
  return around(estimate.value, std::hypot(estimate.high - estimate.value, drift_ns));
}

bool is_tight(Estimate estimate) {
  return estimate.high - estimate.value < 1.15 * drift * estimate.value;
}

Time steady_time(uint64_t instances, uint64_t total_ns, uint64_t starts,
                 const TimingRecord& timing) {
  constexpr double most_to_subtract = 0.25;  // Of a pass, when a sample could be used instead.
  constexpr double widest_difference = 0.3;
  const auto count = static_cast<double>(instances);
  const double pass_ns = static_cast<double>(total_ns) / count;
  const double first_use_ns = timing.first_use_ns * static_cast<double>(starts) / count;

  Estimate ns = timing.instance_ns;
  bool is_difference = timing.is_difference;
  // A sample may have missed the hard instances, or the solver may have kept its answers on disk.
  const bool is_belied = first_use_ns < pass_ns / 2 && 5 * ns.high < pass_ns - first_use_ns;
  if (timing.rounds == 0 ||
      (!timing.covers_corpus && (first_use_ns < most_to_subtract * pass_ns || is_belied))) {
    ns = estimate_from_one_pass(pass_ns - first_use_ns, first_use_ns);
    is_difference = true;
  }
  // A process that meets one instance never warms up, which may cost it as much as its start.
  const bool is_cold = timing.starts_each && ns.value < timing.first_use_ns;
  if (ns.value <= 0 || is_cold || (is_difference && ns.high > (1 + widest_difference) * ns.value)) {
    const double most_ns =
        ns.high > 0 ? std::min(ns.high, (1 + drift_of_one_pass) * pass_ns) : pass_ns;
    return {Time::Kind::at_most, {most_ns, 0, most_ns}};
  }
  // One stalled round widens the interval on both sides, but no repeat takes next to nothing. If it
  // reached zero, a slow strategy would tie with every other.
  ns.low = std::max(ns.low, ns.value * std::min(0.5, ns.value / ns.high));
  return {Time::Kind::steady, ns};
}

}  // namespace puzzlebench

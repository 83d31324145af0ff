// The series is cut into stretches of constant level. The cuts make the squared deviations least,
// each in units of its own noise, plus a penalty for each cut. The search is PELT, from Killick,
// Fearnhead and Eckley, "Optimal detection of changepoints with a linear computational cost"
// (2012).
#include "results/history/levels.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench {
namespace {

// Two builds of the same code differ by more than their intervals say. Most commits change nothing,
// so the usual difference between neighbours shows by how much, unless there are only a few.
double noise_between_commits(std::span<const Ratio> ratios) {
  constexpr double least = 0.003, most_among_few = 0.005, most = 0.03;
  constexpr size_t few = 8;
  std::vector<double> differences;
  for (size_t i = 1; i < ratios.size(); ++i) {
    differences.push_back(std::abs(std::log(ratios[i].median / ratios[i - 1].median)));
  }
  return std::clamp(1.05 * median_of(differences), least,
                    ratios.size() < few ? most_among_few : most);
}

// Of the logarithms, each weighted by its noise.
struct Sums {
  double weight = 0, value = 0, square = 0;

  Sums since(const Sums& earlier) const {
    return {weight - earlier.weight, value - earlier.value, square - earlier.square};
  }
  double mean() const { return value / weight; }
  double deviation() const { return square - value * mean(); }
};

std::vector<Sums> running_sums(std::span<const Ratio> ratios) {
  const double common = noise_between_commits(ratios);
  std::vector<Sums> sums(1);
  for (const Ratio& ratio : ratios) {
    const double noise = std::max((ratio.upper - ratio.lower) / ratio.median / 4, common);
    const double weight = 1 / (noise * noise);
    const double value = std::log(ratio.median);
    const Sums last = sums.back();
    sums.push_back(
        {last.weight + weight, last.value + weight * value, last.square + weight * value * value});
  }
  return sums;
}

}  // namespace

std::vector<LevelChange> find_level_changes(std::span<const Ratio> ratios) {
  const size_t size = ratios.size();
  if (size < 2) return {};
  const std::vector<Sums> sums = running_sums(ratios);
  const double penalty = 2 * std::log(size) + 8;
  std::vector<double> best(size + 1);
  std::vector<size_t> last_cut(size + 1);
  std::vector<size_t> starts{0};
  for (size_t end = 1; end <= size; ++end) {
    const auto cost_from = [&](size_t start) {
      return best[start] + sums[end].since(sums[start]).deviation();
    };
    last_cut[end] = std::ranges::min(starts, {}, cost_from);
    best[end] = cost_from(last_cut[end]) + penalty;
    std::erase_if(starts, [&](size_t start) { return cost_from(start) > best[end]; });
    starts.push_back(end);
  }
  std::vector<LevelChange> changes;
  for (size_t end = size; last_cut[end] > 0; end = last_cut[end]) {
    const size_t cut = last_cut[end];
    const double change =
        sums[end].since(sums[cut]).mean() - sums[cut].since(sums[last_cut[cut]]).mean();
    if (std::abs(change) >= least_step) changes.push_back({cut, std::exp(change)});
  }
  std::ranges::reverse(changes);
  return changes;
}

}  // namespace puzzlebench

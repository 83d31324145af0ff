// What paired rounds find, and the decision that follows from it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace puzzlebench {

// From best to worst, so that the verdict on several groups is their maximum.
enum class Decision : uint8_t { pass, inconclusive, fail };

constexpr std::string_view name_of(Decision decision) {
  return std::array{"pass", "inconclusive", "fail"}.at(static_cast<size_t>(decision));
}

enum class Side : uint8_t { baseline, candidate };

template <class Value>
struct Sides {
  Value baseline, candidate;

  Value& operator[](Side side) { return side == Side::baseline ? baseline : candidate; }
  const Value& operator[](Side side) const { return side == Side::baseline ? baseline : candidate; }
};

// Candidate over baseline. Too few rounds give the interval from 0 to infinity.
struct Ratio {
  double median, lower, upper;
};

// The chance that any interval of a comparison, at any look, misses the true change.
inline constexpr double total_risk = 0.05;

struct Timing {
  Decision decision = Decision::inconclusive;
  Ratio ratio{};
  size_t rounds = 0;
  Sides<double> round_ns{};
};

// Two sides with the same code differ by up to this much in all rounds of one comparison, so no
// interval shows it as noise.
inline constexpr double lasting_luck = 0.003;

// Fails a ratio that is surely a slowdown and probably above the threshold, and passes one that is
// surely below the threshold.
inline Decision weigh_ratio(Ratio ratio, double threshold) {
  if (ratio.lower > 1 + lasting_luck && ratio.median > 1 + threshold) return Decision::fail;
  return ratio.upper < 1 + threshold ? Decision::pass : Decision::inconclusive;
}

}  // namespace puzzlebench

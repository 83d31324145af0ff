// Decides whether a candidate is slower than its baseline, from paired rounds.
//
// A round times both sides on the same short slices of work, slice by slice and in random order, so
// that a change in the machine's speed hits both alike. The change is the sum, over the slices, of
// each one's median difference: a stall does not move it, and a loss in a few instances does. The
// rounds have fresh processes, so they are the repeats from which the sign test makes its interval.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "results/times.hpp"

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

// What the rounds are played on.
class PairedWork {
 public:
  virtual ~PairedWork() = default;

  virtual size_t slices() const = 0;

  // Replaces both sides' processes, whose memory layout is a piece of luck that lasts. Even the
  // order in which they start shows in their times.
  virtual void start_round(std::array<Side, 2> order) = 0;

  virtual double time_ns(Side side, size_t slice) = 0;

  // About how long all this has kept its user waiting.
  virtual double spent_ns() const = 0;
};

// Candidate over baseline. Too few rounds give the interval from 0 to infinity.
struct Ratio {
  double median, lower, upper;
};

struct Rule {
  double threshold = 0.05;
  size_t groups = 1;  // They share the risk of error.
};

struct Timing {
  Decision decision = Decision::inconclusive;
  Ratio ratio{};
  size_t rounds = 0;
  Sides<double> round_ns{};
};

// The chance that any interval of a comparison, at any look, misses its true median.
inline constexpr double total_risk = 0.05;

// The numbers of rounds after which the rule looks for a decision.
inline constexpr std::array<size_t, 6> looks{12, 24, 48, 96, 192, 384};

// By round, then by slice.
using RoundTimes = Sides<std::vector<std::vector<double>>>;

// The interval misses the true median with a chance of at most `risk`. There is at least one value.
Estimate median_with_interval(std::vector<double> values, double risk);

// Of at least two rounds.
Timing weigh_rounds(const RoundTimes& times_ns, double threshold, double risk);

// Fails a ratio that is surely above 1 and probably above the threshold, and passes one that is
// surely below the threshold.
Decision weigh_ratio(Ratio ratio, double threshold);

Timing play_until_decided(PairedWork& work, Rule rule, Random& random);

// For a history: a ratio with a 95% interval of its own. It decides nothing, and so passes.
Timing play_until_precise(PairedWork& work, Random& random);

// The chunks' times in the pass that checked the answers. A chunk with a time of zero on either
// side is left out of the two functions below.
using ChunkTimes = Sides<std::vector<uint64_t>>;

// The chunks, worst first, that make that pass slower than the threshold allows: as many as leave
// the rest within half of it. A sample is likely to miss what is slow in them.
std::vector<size_t> find_suspects(const ChunkTimes& times_ns, double threshold);

// The totals, if the candidate's is above `ratio` times the baseline's by more than `margin_ns`.
std::optional<Sides<double>> find_loss(const ChunkTimes& times_ns, double ratio, double margin_ns);

}  // namespace puzzlebench

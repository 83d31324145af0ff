// Plays paired rounds until they show whether a candidate is slower than its baseline.
//
// A round times both sides on the same short slices of work, slice by slice and in random order, so
// that a change in the machine's speed hits both alike. The rounds have fresh processes, so they
// are the repeats from which an interval is made.
#pragma once

#include <optional>

#include "results/gate/change.hpp"

namespace puzzlebench {

// What the rounds are played on.
class PairedWork {
 public:
  virtual ~PairedWork() = default;

  // Each holds a random share of the instances, and is the work of one round.
  virtual size_t windows() const = 0;
  virtual size_t slices(size_t window) const = 0;

  // Replaces both sides' processes, whose memory layout is a piece of luck that lasts. Even the
  // order in which they start shows in their times.
  virtual void start_round(std::array<Side, 2> order) = 0;

  virtual double time_ns(Side side, size_t window, size_t slice) = 0;

  // About how long all this has kept its user waiting.
  virtual double spent_ns() const = 0;

  // Candidate over baseline in the pass that checked the answers, if that is known. It is rough,
  // but has met every instance. Rounds that have not, end only if it bears them out.
  virtual std::optional<double> first_pass_ratio() const = 0;
};

struct Rule {
  double threshold = 0.05;
  size_t groups = 1;  // They share the risk of error.
};

// The numbers of rounds after which the rule looks for a decision.
inline constexpr std::array<size_t, 6> looks{12, 24, 48, 96, 192, 384};

// So many are covered, with repeats, by the fourth look.
inline constexpr size_t max_windows = 72;

Timing play_until_decided(PairedWork& work, Rule rule, Random& random);

// For a history: a ratio with a 95% interval of its own. It decides nothing, and so passes.
Timing play_until_precise(PairedWork& work, Random& random);

}  // namespace puzzlebench

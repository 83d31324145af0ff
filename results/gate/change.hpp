// From the times of paired rounds to the change between the two sides, with its interval.
#pragma once

#include <vector>

#include "results/gate/timing.hpp"
#include "results/times.hpp"

namespace puzzlebench {

// The interval misses the true median with a chance of at most `risk`. There is at least one value.
Estimate median_with_interval(std::vector<double> values, double risk);

// By round, then by slice.
using RoundTimes = Sides<std::vector<std::vector<double>>>;

// The rounds of each window. A corpus that is too slow for one round is dealt into several windows.
class WindowTimes {
 public:
  explicit WindowTimes(size_t windows) : windows_(windows) {}

  RoundTimes& operator[](size_t window) { return windows_[window]; }

  size_t rounds() const;

  // Each in turn. Then, by turns, the one whose repeat adds most certainty, and a light one.
  size_t next_window() const;

  // Whether the change is that of all instances, rather than a guess from some of them.
  bool covers_all() const;

  // Of at least two rounds. The interval misses the true change with a chance of about `risk`.
  Timing weigh(double threshold, double risk) const;

 private:
  std::vector<RoundTimes> windows_;
};

}  // namespace puzzlebench

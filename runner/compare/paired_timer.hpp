// Times the two sides of a group, and chooses how much work a round is.
#pragma once

#include <chrono>
#include <functional>

#include "results/gate/rounds.hpp"
#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {

// Its members throw as a stopwatch's do.
class PairedTimer : public PairedWork {
 public:
  // A window is about as much of the sample as the slower side solves in `sample_time`. The sample
  // is in random order, is not empty, and outlives the timer, as the stopwatches do.
  PairedTimer(Sides<Stopwatch*> stopwatches, Instances sample,
              std::chrono::nanoseconds sample_time);

  // How many instances so many rounds have timed, and how many one round does.
  size_t instances_timed(size_t rounds) const;
  double instances_per_round(size_t rounds) const;

  std::function<void()> on_round = [] {};  // As each begins.

  size_t windows() const override { return windows_.size(); }
  size_t slices(size_t window) const override { return windows_[window].size(); }
  void start_round(std::array<Side, 2> order) override;
  double time_ns(Side side, size_t window, size_t slice) override;
  double spent_ns() const override;
  std::optional<double> first_pass_ratio() const override;

 private:
  double cost_each_ns() const;
  std::vector<Instances> cut(Instances window) const;
  size_t start_of(size_t window) const { return window * sample_.size() / windows_.size(); }

  Sides<Stopwatch*> stopwatches_;
  Instances sample_;
  std::vector<std::vector<Instances>> windows_;
};

}  // namespace puzzlebench

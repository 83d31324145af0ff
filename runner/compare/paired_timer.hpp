// Times the two sides of a group, and chooses how much work a round is.
#pragma once

#include <chrono>
#include <set>

#include "results/gate/rounds.hpp"
#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {

// Its members throw as a stopwatch's do.
class PairedTimer : public PairedWork {
 public:
  // A round is as much of the sample as the slower side solves in about `sample_time`. The sample
  // is in random order, is not empty, and outlives the timer, as the stopwatches do.
  PairedTimer(Sides<Stopwatch*> stopwatches, Instances sample,
              std::chrono::nanoseconds sample_time);

  // Adds instances to the round. They count once each, and the others are weighted to stand for
  // all the rest of `population` instances.
  void add_suspects(const std::set<const SampledInstance*>& suspects, size_t population);

  size_t timed_instances() const { return timed_.size(); }

  // The number of instances that a round's time stands for.
  size_t instances_per_round() const { return instances_per_round_; }

  size_t slices() const override { return slices_.size(); }
  void start_round(std::array<Side, 2> order) override;
  double time_ns(Side side, size_t slice) override;
  double spent_ns() const override;

 private:
  double cost_each_ns() const;
  void cut(size_t weighted, double weight);

  Sides<Stopwatch*> stopwatches_;
  Instances sample_;
  std::vector<const SampledInstance*> timed_;
  std::vector<Instances> slices_;
  std::vector<double> weights_;
  size_t instances_per_round_ = 0;
};

}  // namespace puzzlebench

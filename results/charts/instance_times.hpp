// The strategies' times on single instances of one corpus, side by side.
#pragma once

#include <string>
#include <vector>

#include "results/report/views.hpp"

namespace puzzlebench {

// In place of a time.
inline constexpr double not_clocked = 0, not_solved = -1, not_tried = -2;

struct ClockedStrategy {
  const ResultView* result;
  std::string label;             // Its name, and how its single times differ from its mean.
  std::vector<double> times_ns;  // For each instance.
  size_t fair_size = 0;  // So many of the first instances have a result, and are a fair sample.

  // All of its times that are known to stand for the corpus, quickest first.
  std::vector<LatencyHistogram::Bucket> distribution;
  uint64_t distribution_basis = 0;  // How many instances that was made from.
};

struct Loss {
  size_t instance;  // A position in InstanceTimes::instances.
  const ClockedStrategy* winner;
  double ratio;  // Infinite if the loser did not solve it.
};

struct InstanceTimes {
  explicit InstanceTimes(const CorpusView& corpus);

  // Those on which a strategy is furthest behind the quickest other, worst first.
  std::vector<Loss> worst_losses(const ClockedStrategy& loser, size_t most) const;

  // "#27 (top95.txt:27)", without the file's folder.
  std::string name_of_instance(uint64_t instance) const;

  std::vector<ChartedInstance> instances;  // Those drawn at random come first.
  size_t drawn = 0;
  std::vector<ClockedStrategy> strategies;  // In order of rank.
  std::vector<std::string> notes;           // Who is left out and why, and what the labels mean.
};

// A program that needs a process for each instance, and spends nearly all that time starting.
bool is_hidden_by_start(const Tally& tally);

// Whether its single times would mean anything.
bool may_be_charted(const Tally& tally);

}  // namespace puzzlebench

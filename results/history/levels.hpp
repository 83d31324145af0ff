// Finds where a series of noisy ratios changes its level.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "results/gate/rounds.hpp"

namespace puzzlebench {

struct LevelChange {
  size_t position;  // The first at the new level.
  double ratio;     // The new level over the old.
};

// Smaller changes are not reported: moving code in memory makes them.
inline constexpr double least_step = 0.015;

// Each ratio is above zero, and has a finite 95% interval.
std::vector<LevelChange> find_level_changes(std::span<const Ratio> ratios);

}  // namespace puzzlebench

#pragma once

#include <cstddef>
#include <span>

#include "core/base/text_grid.hpp"
#include "core/sdk/strategy.hpp"
#include "core/simd/dispatch.hpp"

namespace puzzlebench::roads {

// Two of the widest vectors, so that one is worked on while the other waits for a result.
inline constexpr size_t lane_count = 32;

// A row with its newline must fit a 32-bit lane. The bound on rows bounds the number of sweeps.
inline constexpr size_t lane_side = 32;

inline bool fits_a_lane(TextGrid map) {
  return map.stride() <= lane_side && map.height() <= lane_side;
}

struct LaneJob {
  sdk::Job job;
  TextGrid map;
};

// Solves from one to lane_count maps, each of which fits a lane.
using LaneSolver = void(std::span<LaneJob> jobs);

LaneSolver* lane_solver(SimdTarget target);

}  // namespace puzzlebench::roads

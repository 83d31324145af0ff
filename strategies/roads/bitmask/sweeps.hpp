#pragma once

#include "core/base/text_grid.hpp"
#include "core/sdk/strategy.hpp"
#include "core/simd/dispatch.hpp"
#include "strategies/roads/bitmask/road_bits.hpp"

namespace puzzlebench::roads {

// Solves a job's map, of any size, by sweeps and then chains.
using SweepSolver = void(sdk::Job& job, TextGrid map, RoadBitsBuffer& buffer);

SweepSolver* sweep_solver(SimdTarget target);

}  // namespace puzzlebench::roads

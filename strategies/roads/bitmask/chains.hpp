#pragma once

#include <cstddef>

#include "core/sdk/strategy.hpp"
#include "strategies/roads/bitmask/road_bits.hpp"

namespace puzzlebench::roads {

// Removes `tile` if it is a road with at most one neighbour, then that neighbour if the same is now
// true of it, and so on, or until the job is stopped. It leaves no new tip behind.
void remove_chain(RoadBits bits, ptrdiff_t tile, const sdk::Job& job);

}  // namespace puzzlebench::roads

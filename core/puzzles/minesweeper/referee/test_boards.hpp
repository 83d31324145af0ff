// The families that look for faults rather than measure speed. The oracle counts their placements.
#pragma once

#include "core/base/family.hpp"

namespace puzzlebench::minesweeper {

Generated small_board(Random& random, const FamilySettings& settings, uint64_t index);
Generated edge_board(Random& random, const FamilySettings& settings, uint64_t index);

}  // namespace puzzlebench::minesweeper

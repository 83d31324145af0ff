#pragma once

#include <cstdint>

namespace puzzlebench::sudoku::lanes {

constexpr int cell_count = 81;

// Bit d - 1 is set while digit d is possible. A solved cell is simply one with a single bit.
using Candidates = uint16_t;
constexpr Candidates all_digits = 0x1FF;

// The 16-bit lanes of the widest vector that the solver runs on.
constexpr int max_lanes = 32;

// A state of the search, at rest: the cells row by row, padded to whole vectors.
struct alignas(max_lanes * sizeof(Candidates)) Node {
  Candidates cells[3 * max_lanes];
};

}  // namespace puzzlebench::sudoku::lanes

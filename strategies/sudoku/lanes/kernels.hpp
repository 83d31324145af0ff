// The vector half of the solver, as the scheduler sees it. Every array has an entry for each lane.
//
// What a kernel does to a lane depends on that lane alone, and is the same on every SIMD target.
#pragma once

#include <cstdint>

#include "core/simd/dispatch.hpp"
#include "strategies/sudoku/lanes/node.hpp"

namespace puzzlebench::sudoku::lanes {

// Bit l stands for lane l.
using LaneSet = uint32_t;

constexpr LaneSet first_lanes(int count) { return (uint64_t{1} << count) - 1; }

// What a round made of its nodes. Each lane is in exactly one set.
struct Outcomes {
  LaneSet solved;
  LaneSet dead;    // Has no solution.
  LaneSet moving;  // Deserves another round.
  LaneSet stuck;   // Needs a guess.
};

struct Kernels {
  int lanes;

  // The first round, from text. A lane that it solves is written to its witness, as text again;
  // one that is moving or stuck, to its node.
  Outcomes (*open)(const uint8_t* const* puzzles, uint8_t* const* witnesses, Node* const* nodes);

  // Any later round, in place.
  Outcomes (*propagate)(Node* const* nodes);

  // Splits the first `count` nodes on a cell. The guess goes to nodes[l][guess_offset], and the
  // node keeps the cell's other candidates. Returns the lanes that had a cell left to split on.
  LaneSet (*branch)(Node* const* nodes, int count, int guess_offset);

  // Writes the 81 digits of a solved node.
  void (*print)(const Node& node, uint8_t* witness);
};

Kernels kernels_for(SimdTarget target);

}  // namespace puzzlebench::sudoku::lanes

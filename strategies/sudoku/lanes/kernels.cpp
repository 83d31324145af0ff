// Puts the kernels together, once for each SIMD target.
#include "strategies/sudoku/lanes/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/sudoku/lanes/kernels.cpp"
#include <hwy/foreach_target.h>

#include "strategies/sudoku/lanes/branching-inl.hpp"
#include "strategies/sudoku/lanes/propagation-inl.hpp"
#include "strategies/sudoku/lanes/text-inl.hpp"
#include "strategies/sudoku/lanes/transposition-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {
namespace {

constexpr LaneSet every_lane = first_lanes(lane_count);

// Easy puzzles need no more than these, and no transposition but that of their text. A fourth saves
// 3% on 17-clue puzzles and costs as much on those that need a few guesses.
constexpr int opening_sweeps = 3;

// Of some forty schedules of one to three sweeps, none was faster on every kind of puzzle.
Outcomes run_round(Block& block) {
  sweep<Rules::triads>(block);
  return judging_sweep(block);
}

// Stopping early once every lane is solved changes no lane's result.
Outcomes run_opening(Block& block) {
  for (int i = 0; i < opening_sweeps; ++i) {
    if (sweep<Rules::hidden_singles>(block) == every_lane) return {.solved = every_lane};
  }
  return run_round(block);
}

Outcomes open(const uint8_t* const* puzzles, uint8_t* const* witnesses, Node* const* nodes) {
  Block block;
  parse_lanes(puzzles, block.cells);
  fill_blanks(block);
  const Outcomes outcomes = run_opening(block);
  if (outcomes.solved != 0) {
    uint8_t discarded[cell_count];
    uint8_t* texts[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) {
      texts[lane] = (outcomes.solved >> lane & 1) != 0 ? witnesses[lane] : discarded;
    }
    print_lanes(block.cells, texts);
  }
  if ((outcomes.moving | outcomes.stuck) != 0) scatter(block.cells, nodes);
  return outcomes;
}

Outcomes propagate(Node* const* nodes) {
  Block block;
  gather(nodes, block.cells);
  compute_triads(block, block.triads);
  const Outcomes outcomes = run_round(block);
  scatter(block.cells, nodes);
  return outcomes;
}

LaneSet branch(Node* const* nodes, int count, int guess_offset) {
  Cells cells;
  gather(nodes, cells);
  HWY_ALIGN uint16_t chosen[lane_count];
  hn::Store(choose_cells(cells), words, chosen);
  LaneSet was_split = 0;
  for (int lane = 0; lane < count; ++lane) {
    if (split(*nodes[lane], chosen[lane], nodes[lane][guess_offset])) was_split |= 1U << lane;
  }
  return was_split;
}

}  // namespace

Kernels target_kernels() {
  return {.lanes = lane_count,
          .open = open,
          .propagate = propagate,
          .branch = branch,
          .print = print_node};
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::sudoku::lanes {

Kernels kernels_for(SimdTarget target) { return PB_SIMD_VARIANT(target, target_kernels)(); }

}  // namespace puzzlebench::sudoku::lanes
#endif

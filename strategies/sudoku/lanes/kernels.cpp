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

constexpr LaneSet every_lane = (uint64_t{1} << lane_count) - 1;

// Easy puzzles need no more than these, and no transposition but that of their text.
constexpr int opening_sweeps = 3;

// Stopping early once every lane is solved changes no lane's result.
Outcomes opening_round(Block& block) {
  for (int i = 0; i < opening_sweeps; ++i) {
    if (sweep<false>(block) == every_lane) return {.solved = every_lane};
  }
  sweep<true>(block);
  return judging_sweep(block);
}

Outcomes open(const uint8_t* const* puzzles, uint8_t* const* witnesses, Node* const* nodes) {
  Block block;
  parse_lanes(puzzles, block.cells);
  fill_blanks(block);
  const Outcomes outcomes = opening_round(block);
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
  compute_triads(block);
  sweep<false>(block);
  sweep<true>(block);
  const Outcomes outcomes = judging_sweep(block);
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

// Keeps the lanes full. Puzzles are not tied to lanes: a search waits in the queue for whatever
// its top node needs next, and a kernel runs once a queue can fill a vector.
//
//                  +--------- moving, or dead with a node below ---------+
//                  v                                                     |
//   text -open-> running ------------------propagate--------------------+--> solved --> witness
//                  ^                                                     |
//                  +--------------branch-------------- stuck <-----------+
//
// When no puzzle is left to open, searches fork to fill the idle lanes. A solution then waits in
// `solved` until the searches before it have ended, so a puzzle's witnesses are always the first
// in depth-first order, whatever else is in the batch.
//
// When many rounds bring neither a solution nor a finished puzzle, the refuter prunes the stacks.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/abi/plugin.h"
#include "strategies/sudoku/lanes/kernels.hpp"
#include "strategies/sudoku/lanes/refuter.hpp"
#include "strategies/sudoku/lanes/searches.hpp"

namespace puzzlebench::sudoku::lanes {

// The work done, including that of forks which proved needless. A round is counted for each node.
struct Effort {
  uint64_t guesses = 0;
  uint64_t rounds = 0;
};

class Scheduler {
 public:
  Scheduler(SimdTarget target, uint64_t limit, uint32_t wanted_witnesses);

  // Sets every claim of the batch.
  Effort solve(const pb_batch& batch);

 private:
  void step();
  void open_puzzles();
  void propagate();
  void branch();
  void fork_into_idle_lanes();
  int fill_lanes(Queue& queue);
  void requeue(const Outcomes& outcomes, LaneSet busy);

  void backtrack(Node* top);
  void end_search(const Node* top);
  bool try_to_accept(Node* solution);
  bool drop_if_answered(const Node* top);
  void note_progress();
  void prune_dead_nodes();
  void give_up();

  std::span<Node*> lanes() { return std::span(lanes_).first(kernels_.lanes); }
  pb_claim& claim_of(const Node* top) const { return batch_.claims[searches_.puzzle(top)]; }
  const uint8_t* text_of(uint32_t puzzle) const {
    return batch_.input + batch_.instances[puzzle].offset;
  }
  uint8_t* slot_of(uint32_t puzzle, size_t witness) const {
    return batch_.output + batch_.slots[puzzle].offset + witness * batch_.slots[puzzle].size;
  }

  Kernels kernels_;
  uint64_t limit_;
  uint32_t wanted_witnesses_;

  pb_batch batch_{};
  uint32_t opened_ = 0;
  Effort effort_;

  // Both in rounds: when the last news came, and how long to wait before calling the refuter.
  uint64_t quiet_since_ = 0;
  uint64_t patience_ = 0;
  Refuter refuter_;

  Searches searches_;
  Queue running_;
  Queue stuck_;
  Queue solved_;
  std::array<Node*, max_lanes> lanes_{};

  // What lanes without work are pointed at.
  Node idle_node_{};
  std::array<uint8_t, cell_count> unwanted_witness_{};
};

}  // namespace puzzlebench::sudoku::lanes

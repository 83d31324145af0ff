// Grids of any shape but 9x9, one at a time. Two searches take turns, and either may settle the
// puzzle:
//
//   the prover  goes on to the end of its tree, as a proof or a count must;
//   the diver   starts from the root at each turn, follows beliefs down, and gives up soon after
//   they
//               have failed. It runs only until a solution is known.
//
// Sources: the segments and their rule of k digits extend the triads of Tom Dillon's tdoku. Weights
// that grow with failures follow the dom/wdeg rule of constraint solvers, and the dives are
// decimation guided by belief propagation, as is done for random SAT.
//
// Worst case: time exponential in the blanks. A search keeps a node for each pending guess, which
// comes to 90 MB for an empty 60x60 grid.
//
// Turns are counted in work and never in time, so the answer depends on nothing but the puzzle.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "strategies/sudoku/lanes/sizes/search.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

// How long each turn is, in leaves: failures and solutions.
struct Schedule {
  // After each of these the prover starts over, so that weights choose its first guesses too.
  std::array<int, 2> probes;
  int head_start;  // The prover's, before the first dive.
  int dive;
  int proof;  // The prover's turns grow by this, since each failed dive makes the next less
              // hopeful.
  bool believes;
};

class Solver {
 public:
  Solver(SimdTarget target, Shape shape, uint64_t limit, uint32_t witnesses, Effort& effort);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // Whether the instance has this solver's shape.
  bool takes(std::string_view instance) const {
    return instance.size() == text_size_ && instance.ends_with(mark_);
  }

  // Null if time ran out. The result lasts until the next call.
  const Solutions* solve(std::string_view instance, StopFlag& stop);

 private:
  const Solutions* take_turns(StopFlag& stop);
  bool dive(int64_t turn, StopFlag& stop);

  std::string mark_;
  size_t text_size_;
  Schedule schedule_;
  Kernels kernels_;
  Layout layout_;
  Search prover_, diver_;
  SimdTarget target_;
  std::optional<Beliefs> beliefs_;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

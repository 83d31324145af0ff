// Grids of any shape but 9x9, one at a time. Three searches take turns, and each could settle the
// puzzle alone:
//
//   the prover   searches depth first and never starts again, which is the quickest way through a
//                small tree, and to many solutions;
//   the diver    follows beliefs down from the root, and gives up soon after they have failed;
//   the learner  learns clauses, which pays once a tree is large.
//
// Turns are counted in work and never in time, so the answer depends on nothing but the puzzle.
#pragma once

#include <optional>
#include <string_view>

#include "core/abi/plugin.h"
#include "strategies/sudoku/lanes/sizes/search.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

class Solver {
 public:
  Solver(SimdTarget target, Shape shape, uint64_t limit, uint32_t witnesses, Effort& effort);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  bool takes(std::string_view instance) const {
    return instance.size() == goal_.witness_size + mark_.size() && instance.ends_with(mark_);
  }

  // Null if time ran out. The result lasts until the next call.
  const Solutions* solve(std::string_view instance, StopFlag& stop);

 private:
  const Solutions* take_turns(std::string_view instance, StopFlag& stop);
  bool dive(uint64_t number, StopFlag& stop);
  std::vector<Digits> root_of(std::string_view instance);

  SimdTarget target_;
  Shape shape_;
  std::string mark_;
  Kernels kernels_;
  Layout layout_;
  Solutions goal_, learned_ = goal_;
  Search prover_, diver_;
  std::optional<Beliefs> beliefs_;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

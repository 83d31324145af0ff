// Sudoku by depth-first search, with one search node in each 16-bit lane of a SIMD vector.
//
// Method: rounds of deduction (propagation-inl.hpp) until a node is solved, dead or stuck, then a
// two-way guess (branching-inl.hpp). The scheduler keeps the lanes full with the nodes of many
// puzzles, or of one. docs/sudoku-lanes.md has the overview.
//
// Invariant: the nodes on a puzzle's stacks partition the solutions that are not yet counted, and
// its search tree depends on nothing but the puzzle.
//
// Worst case: time exponential in the blanks, as for any backtracking. Memory is fixed.
#include "core/sdk/strategy.hpp"
#include "core/simd/dispatch.hpp"
#include "strategies/sudoku/lanes/scheduler.hpp"

namespace puzzlebench::sudoku::lanes {
namespace {

class Lanes {
 public:
  static constexpr sdk::About about{.name = "lanes",
                                    .family = "lanes",
                                    .formats = {"sudoku/1"},
                                    .counters = {"guesses", "rounds"}};

  explicit Lanes(const pb_config& config)
      : scheduler_(chosen_simd_target(), config.limit, config.witnesses) {}

  void solve_batch(const pb_batch& batch) {
    const Effort effort = scheduler_.solve(batch);
    batch.counters[0] += effort.guesses;
    batch.counters[1] += effort.rounds;
  }

 private:
  Scheduler scheduler_;
};

}  // namespace
}  // namespace puzzlebench::sudoku::lanes

PB_EXPORT_STRATEGY(puzzlebench::sudoku::lanes::Lanes)

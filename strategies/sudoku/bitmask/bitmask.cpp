// Propagation and depth-first search, one puzzle at a time in ordinary registers. Board applies
// singles and locked candidates; when they stall, a guess splits it into "this cell holds this
// digit" and "it does not".
//
// Invariant: the boards on the stack share no solution, and hold all that are not counted yet.
//
// The worst case is exponential. It threatens most on a sparse grid, where a small contradiction
// can lie behind many irrelevant guesses. So after a long run of failures the search guesses in
// the cells where guesses have failed most (after Boussemart, Hemery, Lecoutre and Sais, 2004).
#include <array>
#include <cstdint>

#include "core/sdk/strategy.hpp"
#include "strategies/sudoku/bitmask/board.hpp"

namespace puzzlebench::sudoku::bitmask {
namespace {

constexpr uint64_t patience = 256;

class Bitmask {
 public:
  enum Counter { guesses, contradictions };
  static constexpr sdk::About about{.name = "bitmask",
                                    .family = "propagation",
                                    .formats = {"sudoku/1"},
                                    .counters = {"guesses", "contradictions"}};

  void solve(sdk::Job& job) {
    Board board;
    board.load(job.instance());
    int depth = 0;
    int cell = 0;
    uint64_t failures_in_a_row = 0;
    while (!job.done()) {
      if (!board.propagate()) {
        job.add_to_counter(contradictions, 1);
        if (++failures_in_a_row == patience) failures_.fill(0);
        ++failures_[cell];
      } else if (board.solved()) {
        if (const std::span<char> witness = job.add_solution(); !witness.empty()) {
          board.write(witness);
        }
        failures_in_a_row = 0;
      } else {
        job.add_to_counter(guesses, 1);
        cell = failures_in_a_row < patience ? board.cell_to_guess() : most_failed_cell(board);
        stack_[depth].cell = cell;
        board.guess(cell, stack_[depth++].board);
        continue;
      }
      if (depth-- == 0) return;
      board = stack_[depth].board;
      cell = stack_[depth].cell;
    }
  }

 private:
  struct Alternative {
    Board board;
    int cell;
  };

  int most_failed_cell(const Board& board) const {
    int best = board.cell_to_guess();
    for (int cell = 0; cell < cell_count; ++cell) {
      if (failures_[cell] > failures_[best] && board.is_open(cell)) best = cell;
    }
    return best;
  }

  std::array<Alternative, cell_count> stack_{};  // Each guess that is pending has filled a cell.
  std::array<uint64_t, cell_count> failures_{};
};

}  // namespace
}  // namespace puzzlebench::sudoku::bitmask

PB_EXPORT_STRATEGY(puzzlebench::sudoku::bitmask::Bitmask)

// Covered cells beside no clue are *free*: only the total says anything about them. A search can
// leave them out, and have each placement of the other cells completed here by arithmetic.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/model/saturating.hpp"

namespace puzzlebench::minesweeper {

// How many mines there may be on the cells that are not free, known mines included.
struct MineRange {
  size_t least = 0;
  size_t most = std::numeric_limits<size_t>::max();

  // Whether `placed` mines can get into the range with `open` cells to go.
  bool reachable(size_t placed, size_t open) const {
    return placed <= most && placed + open >= least;
  }
};

struct FreeCells {
  std::vector<uint32_t> positions;

  MineRange range_elsewhere(const Board& board) const {
    if (!board.has_total()) return {};
    return {board.mines - std::min(board.mines, positions.size()), board.mines};
  }

  // Adds to an sdk::Job every completion of a placement that has `placed` mines, a number within
  // range_elsewhere(). mark(witness) must write those of them that are not known mines.
  template <class Job, class Mark>
  void add_completions(Job& job, const Board& board, size_t placed, Mark mark) const {
    const uint64_t ways = completions(board, placed);
    uint64_t written = 0;
    for (; written < ways && job.wants_witness() && job.solutions() < job.limit(); ++written) {
      const std::span<char> witness = job.add_solution();
      board.write_known_mines(witness);
      mark(witness);
      // The second witness moves the run of mines on by one or, without a total, adds one.
      const std::span<const uint32_t> all(positions);
      for (const uint32_t position :
           board.has_total() ? all.subspan(written, board.mines - placed) : all.first(written)) {
        witness[position] = mine;
      }
    }
    job.add_unwritten_solutions(ways - written);
  }

 private:
  uint64_t completions(const Board& board, size_t placed) const {
    const auto cells = static_cast<int32_t>(positions.size());
    if (!board.has_total()) return saturating_power_of_two(cells);
    return saturating_binomial(cells, static_cast<int32_t>(board.mines - placed));
  }
};

}  // namespace puzzlebench::minesweeper

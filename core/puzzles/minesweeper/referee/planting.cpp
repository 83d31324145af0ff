#include "core/puzzles/minesweeper/referee/planting.hpp"

#include <cmath>

namespace puzzlebench::minesweeper {

// Selection sampling: one pass and no list of cells, which matters on the largest boards.
void plant(Draft& truth, double density, Random& random) {
  uint64_t wanted = std::llround(density * static_cast<double>(truth.cells()));
  uint64_t candidates = truth.count(covered);
  for (char& cell : truth.rows) {
    if (cell == covered && random.below(candidates--) < wanted) {
      cell = mine;
      --wanted;
    }
  }
}

Draft reveal_at_random(const Draft& truth, double reveal, Random& random) {
  Draft board(truth.width, truth.height);
  board.mines = truth.count(mine);
  for (size_t cell = 0; cell < truth.rows.size(); ++cell) {
    if (truth.rows[cell] == covered && random.chance(reveal)) {
      board.rows[cell] = truth.clue_at(cell);
    }
  }
  return board;
}

size_t random_position(const Draft& draft, Random& random) {
  const size_t cell = random.below(draft.cells());
  return draft.position(cell % draft.width, cell / draft.width);
}

}  // namespace puzzlebench::minesweeper

#include "core/puzzles/minesweeper/referee/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace puzzlebench::minesweeper {

Draft::Draft(size_t board_width, size_t board_height)
    : width(board_width), height(board_height), rows((width + 1) * height, covered) {
  for (size_t y = 0; y < height; ++y) rows[position(width, y)] = '\n';
}

Draft::Draft(const Board& board)
    : width(board.width), height(board.height), mines(board.mines), rows(board.rows) {}

std::string Draft::instance() const {
  return fmt::format("{} {} {}\n", width, height, mines) + rows;
}

size_t Draft::count(char cell) const { return std::ranges::count(rows, cell); }

std::vector<size_t> Draft::clues() const {
  std::vector<size_t> found;
  for (size_t cell = 0; cell < rows.size(); ++cell) {
    if (is_clue(rows[cell])) found.push_back(cell);
  }
  return found;
}

int Draft::count_around(size_t centre, char cell) const {
  int found = 0;
  for_each_neighbour(centre, [&](size_t near) { found += static_cast<int>(rows[near] == cell); });
  return found;
}

int Draft::missing_around(size_t clue) const {
  return clue_value(rows[clue]) - count_around(clue, mine);
}

bool deduce(Draft& draft, const Draft* truth) {
  std::vector<size_t> pending = draft.clues();
  const auto revisit = [&](size_t cell) {
    if (is_clue(draft.rows[cell])) pending.push_back(cell);
  };
  while (!pending.empty()) {
    const size_t clue = pending.back();
    pending.pop_back();
    const int missing = draft.missing_around(clue);
    const int room = draft.count_around(clue, covered);
    if (missing < 0 || missing > room) return false;
    if (room == 0 || (missing > 0 && missing < room)) continue;
    draft.for_each_neighbour(clue, [&](size_t cell) {
      if (draft.rows[cell] != covered) return;
      if (missing > 0) {
        draft.rows[cell] = mine;
      } else {
        draft.rows[cell] = truth == nullptr ? cleared : truth->clue_at(cell);
      }
      revisit(cell);
      draft.for_each_neighbour(cell, revisit);
    });
  }
  return true;
}

}  // namespace puzzlebench::minesweeper

// What several test files need: boards, and the rules of the game in their plainest form.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/puzzle.hpp"

namespace puzzlebench::minesweeper {

using Options = std::initializer_list<std::pair<std::string_view, std::string_view>>;

inline Generated generate(std::string_view family, uint64_t index, Options options = {}) {
  Recipe recipe(find_family(puzzle().families(), family), 1);
  for (const auto& [name, value] : options) recipe.settings.set(name, value);
  return recipe.generate(index);
}

inline size_t count_of(std::string_view text, char cell) { return std::ranges::count(text, cell); }

// Of a witness that has the board's shape, its known mines, and no mine on a clue.
inline bool obeys_clues_and_total(const Board& board, std::string_view witness) {
  for (size_t y = 0; y < board.height; ++y) {
    for (size_t x = 0; x < board.width; ++x) {
      if (!is_clue(board.at(x, y))) continue;
      int around = 0;
      board.for_each_neighbour(x, y, [&](size_t near) { around += witness[near] == mine ? 1 : 0; });
      if (around != clue_value(board.at(x, y))) return false;
    }
  }
  return !board.has_total() || count_of(witness, mine) == board.mines;
}

// Every way to fill the covered cells, right or wrong.
inline std::vector<std::string> all_fillings(const Board& board) {
  std::vector<std::string> fillings{std::string(board.rows)};
  board.write_known_mines(fillings[0]);
  for (size_t position = 0; position < board.rows.size(); ++position) {
    if (board.rows[position] != covered) continue;
    for (size_t index = fillings.size(); index-- > 0;) {
      fillings.push_back(fillings[index]);
      fillings.back()[position] = mine;
    }
  }
  return fillings;
}

// Boards of `small` and `edge` whose fillings can all be tried.
inline std::vector<std::string> enumerable_boards() {
  constexpr size_t most_covered = 9;
  std::vector<std::string> boards;
  for (uint64_t index = 0; index < 300; ++index) {
    for (const char* family : {"small", "edge"}) {
      std::string instance = generate(family, index).instance;
      if (count_of(instance, covered) <= most_covered) boards.push_back(std::move(instance));
    }
  }
  return boards;
}

}  // namespace puzzlebench::minesweeper

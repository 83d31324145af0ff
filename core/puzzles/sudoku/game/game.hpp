// Sudoku as a person plays it: what a move may do, which cells clash, and the way back.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

constexpr int digit_shown_by(char symbol) { return symbol == blank ? 0 : symbol - '0'; }
constexpr char character_of(int digit) {
  return digit == 0 ? blank : static_cast<char>('0' + digit);
}
constexpr int mark_of(int digit) { return 1 << (digit - 1); }

// What a cell holds.
struct Entry {
  int digit = 0;  // 0 for none.
  int marks = 0;  // Pencil marks, by mark_of(). They are kept beneath a digit, and clash with none.

  bool operator==(const Entry&) const = default;
};

struct Change {
  int cell;
  Entry entry;

  bool operator==(const Change&) const = default;
};

// What one undo takes back.
using Move = std::vector<Change>;

// Cells count from 0 in reading order. A call that returns false has changed nothing.
class Game {
 public:
  explicit Game(const Grid& givens);

  const Grid& givens() const { return givens_; }
  bool is_given(int cell) const { return givens_[cell] != blank; }
  Entry at(int cell) const { return entries_[cell]; }

  // The givens that forbid this digit (0 to clear) in this cell: the cell itself if it is a given
  // that would change, or else its peers that hold the digit. The move is vetoed if there are any.
  std::vector<int> vetoing_givens(int cell, int digit) const;

  // Whether a peer holds the same digit.
  bool clashes(int cell) const;
  int empty_cells() const;
  bool solved() const;

  // Whether the player would lose anything if the game were replaced.
  bool in_progress() const;

  // Makes all of the changes or, if one is vetoed or out of range, none. Only a move that alters
  // something joins the history, and it ends the chance to redo.
  bool play(const Move& move);

  // 0 clears the digit or, if there is none, the marks.
  bool enter(int cell, int digit);

  // Only in a cell without a digit.
  bool toggle_mark(int cell, int digit);

  bool fill(const Grid& solution);
  void restart();

  // Each returns the first cell that it changed, if there was a move.
  std::optional<int> undo();
  std::optional<int> redo();

  // The moves in force, followed by those that were undone.
  const std::vector<Move>& history() const { return history_; }
  size_t moves_in_force() const { return reversals_.size(); }
  size_t moves_undone() const { return history_.size() - reversals_.size(); }

 private:
  bool allows(const Change& change) const;

  // Returns the move that reverses this one.
  Move apply(const Move& move);

  Grid givens_;
  std::array<Entry, cell_count> entries_;
  std::vector<Move> history_;
  std::vector<Move> reversals_;
};

}  // namespace puzzlebench::sudoku

#pragma once

#include <array>

#include "core/puzzles/sudoku/model/grid.hpp"
#include "core/puzzles/sudoku/referee/cell_set.hpp"

namespace puzzlebench::sudoku {

// Where each digit of a 9x9 grid can still go. Digits count from 0. Its only deductions
// are the two singles: a cell with one digit left, and a digit with one place left in a unit.
class Candidates {
 public:
  Candidates() = default;  // Unset, for a search's stack.
  explicit Candidates(const Grid& givens) : Candidates(cells_by_digit(givens)) {}
  explicit Candidates(const DigitCells& givens);

  bool allows(int cell, int digit) const { return (places_[digit] & only(cell)) != 0; }
  void forbid(int cell, int digit) { places_[digit] &= ~only(cell); }
  void require(int cell, int digit);

  // Places singles until none is left. False proves that there is no solution.
  bool propagate();

  // The cells that propagate() has not placed. When it succeeds and leaves none, grid() is solved.
  CellSet open() const { return open_; }
  bool is_solved() const { return open_ == 0; }
  CellSet open_with_fewest_digits() const;
  Grid grid() const;

 private:
  bool place_naked_singles();

  DigitCells places_;  // A placed digit keeps its own cell.
  CellSet open_;
};

}  // namespace puzzlebench::sudoku

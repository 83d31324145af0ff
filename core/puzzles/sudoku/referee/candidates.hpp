#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

// Bit i stands for cell i.
using CellSet = __uint128_t;

constexpr CellSet only(int cell) { return CellSet{1} << cell; }

// The set must not be empty.
constexpr int first_cell(CellSet cells) {
  const auto low = static_cast<uint64_t>(cells);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<uint64_t>(cells >> 64));
}

// Where each digit can still go, as the referee sees it. Digits count from 0. Its only deductions
// are the two singles: a cell with one digit left, and a digit with one place left in a unit.
class Candidates {
 public:
  explicit Candidates(const Grid& givens);

  bool allows(int cell, int digit) const { return (places_[digit] & only(cell)) != 0; }
  void forbid(int cell, int digit) { places_[digit] &= ~only(cell); }
  void require(int cell, int digit);

  // Places singles until none is left. False proves that there is no solution.
  bool propagate();

  // The cells that propagate() has not placed. When it succeeds and leaves none, grid() is solved.
  CellSet open() const { return open_; }
  CellSet open_with_fewest_digits() const;
  int digit_count(int cell) const;
  Grid grid() const;

 private:
  bool place_naked_singles();

  std::array<CellSet, side> places_;  // A placed digit keeps its own cell.
  CellSet open_;
};

}  // namespace puzzlebench::sudoku

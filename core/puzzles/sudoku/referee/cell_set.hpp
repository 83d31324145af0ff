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

inline constexpr CellSet all_cells = only(cell_count) - 1;

inline constexpr auto peers = [] {
  std::array<CellSet, cell_count> sets{};
  for (int cell = 0; cell < cell_count; ++cell) {
    for (int other = 0; other < cell_count; ++other) {
      if (are_peers(cell, other)) sets[cell] |= only(other);
    }
  }
  return sets;
}();

// The cells that share a unit with any of these.
constexpr CellSet peers_of(CellSet cells) {
  CellSet seen = 0;
  for (; cells != 0; cells &= cells - 1) seen |= peers[first_cell(cells)];
  return seen;
}

// Some cells for each digit. Digits count from 0.
using DigitCells = std::array<CellSet, side>;

constexpr DigitCells cells_by_digit(const Grid& grid) {
  DigitCells cells{};
  for (int cell = 0; cell < cell_count; ++cell) {
    if (grid[cell] != blank) cells[grid[cell] - '1'] |= only(cell);
  }
  return cells;
}

}  // namespace puzzlebench::sudoku

// The Sudoku grid. Cells count from 0 in reading order; rows, columns and boxes are its units.
#pragma once

#include <array>
#include <string_view>

namespace puzzlebench::sudoku {

inline constexpr int side = 9;
inline constexpr int cell_count = side * side;
inline constexpr int unit_count = 3 * side;
inline constexpr char blank = '.';

// An instance or a witness in canonical text.
using Grid = std::array<char, cell_count>;

constexpr std::string_view text_of(const Grid& grid) { return {grid.data(), grid.size()}; }

constexpr Grid grid_of(std::string_view text) {
  Grid grid{};
  text.copy(grid.data(), grid.size());
  return grid;
}

constexpr int row_of(int cell) { return cell / side; }
constexpr int column_of(int cell) { return cell % side; }
constexpr int box_of(int cell) { return row_of(cell) / 3 * 3 + column_of(cell) / 3; }

// Whether two different cells share a unit.
constexpr bool are_peers(int a, int b) {
  return a != b &&
         (row_of(a) == row_of(b) || column_of(a) == column_of(b) || box_of(a) == box_of(b));
}

// The cells of the nine rows, then of the nine columns, then of the nine boxes.
inline constexpr auto units = [] {
  std::array<std::array<int, side>, unit_count> cells{};
  for (int cell = 0; cell < cell_count; ++cell) {
    cells[row_of(cell)][column_of(cell)] = cell;
    cells[side + column_of(cell)][row_of(cell)] = cell;
    cells[2 * side + box_of(cell)][row_of(cell) % 3 * 3 + column_of(cell) % 3] = cell;
  }
  return cells;
}();

}  // namespace puzzlebench::sudoku

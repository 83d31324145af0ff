#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/model/shape.hpp"

namespace puzzlebench::sudoku {

// A grid of any shape, with a symbol or a blank for each cell.
struct AnyGrid {
  Shape shape;
  std::string cells;

  explicit AnyGrid(Shape of_empty) : shape(of_empty), cells(shape.cell_count(), blank) {}
  explicit AnyGrid(std::string_view instance)
      : shape(shape_of(instance)), cells(cells_in(instance)) {}
  AnyGrid(const Grid& classic) : cells(text_of(classic)) {}

  bool is_classic() const { return shape == classic_shape; }
  std::string instance() const { return is_classic() ? cells : cells + mark_of(shape); }

  bool operator==(const AnyGrid&) const = default;
};

inline int count_givens(const AnyGrid& grid) {
  return grid.shape.cell_count() - static_cast<int>(std::ranges::count(grid.cells, blank));
}

}  // namespace puzzlebench::sudoku

#pragma once

#include <cstdint>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/referee/any_grid.hpp"

namespace puzzlebench::sudoku {

// The family `edge`, whose kinds of grid take turns by index.
AnyGrid edge_grid(Shape shape, Random& random, uint64_t index);

// As great a share of the shape's cells as `cells` is of 81.
constexpr int scaled_from_classic(int cells, Shape shape) {
  return (cells * shape.cell_count() + cell_count - 1) / cell_count;
}

}  // namespace puzzlebench::sudoku

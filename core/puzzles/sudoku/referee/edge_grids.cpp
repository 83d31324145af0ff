#include "core/puzzles/sudoku/referee/edge_grids.hpp"

#include <algorithm>

#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"

namespace puzzlebench::sudoku {
namespace {

AnyGrid with_changed_cell(AnyGrid grid, Random& random) {
  char& cell = grid.cells[random.below(grid.cells.size())];
  const char old = cell;
  while (cell == old) cell = symbol_of(random.between(0, grid.shape.side() - 1));
  return grid;
}

AnyGrid with_givens_kept(AnyGrid grid, int kept, Random& random) {
  keep_random_givens(grid, kept, random);
  return grid;
}

AnyGrid with_blanked(AnyGrid grid, std::string_view digits) {
  for (const char digit : digits) std::ranges::replace(grid.cells, digit, blank);
  return grid;
}

// Adds givens that do not clash, with no solution in mind.
AnyGrid with_scattered(AnyGrid grid, int givens, Random& random) {
  const AnyGrid nothing(grid.shape);
  while (givens-- > 0) add_stray_given(grid, nothing, random);
  return grid;
}

// A few givens with no solution, which trap a search that guesses far from the cause.
AnyGrid sparse_contradiction(Shape shape, Random& random) {
  const auto [height, width] = shape;
  const int n = shape.side();
  AnyGrid grid(shape);
  // Writes `count` rising digits along a row.
  const auto write = [&](int row, int column, int digit, int count) {
    alphabet.copy(&grid.cells[row * n + column], count, digit);
  };
  switch (random.below(6)) {
    case 0:  // Two equal givens in a row.
      write(0, 0, 0, 1);
      write(0, n - 1, 0, 1);
      break;
    case 1:  // And in a box.
      write(0, 0, 0, 1);
      write(1, 1, 0, 1);
      break;
    case 2:  // A cell with no digit.
      write(0, 1, 1, n - 1);
      write(height, 0, 0, 1);
      break;
    case 3:  // A digit with no place in the first box.
      write(0, 0, 1, width);
      for (int row = 1; row < height; ++row) write(row, row * width, 0, 1);
      break;
    case 4:  // One digit more than there are cells for them, in the first row of the first box.
      write(0, 0, width, 1);
      for (int row = 1; row < height; ++row) write(row, row * width, 0, width);
      break;
    default:  // One cell more than there are digits for them, in the first row.
      write(0, 2 * width, 2 * width, n - 2 * width);
      write(1, 0, width, width);
      for (int row = 0; row < width; ++row) write(height + row, width, width + row, 1);
  }
  return random_isomorph(with_scattered(grid, random.between(0, 6), random), random);
}

AnyGrid proper_givens(Shape shape, Random& random) {
  if (shape.side() <= max_minimal_side) return random_minimal(shape, random).givens;
  return dig_for_singles(random_solution(shape, random), 0, random);
}

}  // namespace

AnyGrid edge_grid(Shape shape, Random& random, uint64_t index) {
  constexpr uint64_t kinds = 10;
  if (index == 0) return AnyGrid(shape);
  const int cells = shape.cell_count();
  const auto scaled = [&](int of_81) { return scaled_from_classic(of_81, shape); };
  AnyGrid solution = random_solution(shape, random);
  switch (index % kinds) {
    case 1:
      return solution;
    case 2:
      return with_changed_cell(solution, random);
    case 3:
      return with_givens_kept(solution, random.between(cells - 4, cells - 1), random);
    case 4: {
      const int kept = random.between(scaled(60), cells - 1);
      return with_givens_kept(with_changed_cell(solution, random), kept, random);
    }
    case 5:
      return random_isomorph(with_blanked(solution, random.chance(0.5) ? "12" : "123"), random);
    case 6:
      return with_changed_cell(proper_givens(shape, random), random);
    case 7:
      return with_scattered(AnyGrid(shape), random.between(scaled(12), scaled(30)), random);
    case 8:
      return sparse_contradiction(shape, random);
    case 9:
      return with_givens_kept(solution, random.between(1, scaled(16)), random);
    default:
      std::ranges::fill(solution.cells, char{solution.cells[0]});
      return with_givens_kept(solution, random.between(1, cells), random);
  }
}

}  // namespace puzzlebench::sudoku

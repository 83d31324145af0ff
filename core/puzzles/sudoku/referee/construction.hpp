// The steps that the families are made of.
#pragma once

#include <array>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

// Givens, and the only solution that they have.
struct Proper {
  Grid givens, solution;
};

Grid empty_grid();
Grid random_solution(Random& random);
std::array<int, cell_count> cells_in_random_order(Random& random);
int count_givens(const Grid& grid);

// Blanks random givens until `kept` are left.
void keep_random_givens(Grid& grid, int kept, Random& random);

// Blanks givens while singles alone still solve the grid, down to `kept` at most.
Grid dig_for_singles(const Grid& solution, int kept, Random& random);

// A puzzle that loses its uniqueness with any one given.
Proper random_minimal(Random& random);

// A minimal puzzle that shares most of its givens with this one, usually with another solution.
Proper random_neighbour(const Proper& puzzle, Random& random);

// Fills a random blank with a digit that clashes with no given and is not the one in `avoided`.
// False if there is no such blank.
bool add_stray_given(Grid& grid, const Grid& avoided, Random& random);

}  // namespace puzzlebench::sudoku

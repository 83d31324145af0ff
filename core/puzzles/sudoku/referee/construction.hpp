// The steps that the families are made of.
#pragma once

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/referee/any_grid.hpp"

namespace puzzlebench::sudoku {

// The oracle takes too long to prove that no given of a larger grid can be spared.
inline constexpr int max_minimal_side = 16;

// Givens, and the only solution that they have.
struct Proper {
  AnyGrid givens, solution;
};

// Always the same solved grid.
AnyGrid patterned_solution(Shape shape);
AnyGrid random_solution(Shape shape, Random& random);

// Blanks random givens until `kept` are left.
void keep_random_givens(AnyGrid& grid, int kept, Random& random);

// Whether singles alone find no contradiction.
bool survives_singles(const AnyGrid& grid);

// Blanks givens while singles alone still solve the grid, down to `kept` at most.
AnyGrid dig_for_singles(const AnyGrid& solution, int kept, Random& random);

// Blanks givens while a short search proves that one solution is left, down to `kept` at most.
Proper random_unique(Shape shape, int kept, Random& random);

// A puzzle that loses its uniqueness with any one given.
Proper random_minimal(Shape shape, Random& random);

// A minimal puzzle that shares most of its givens with this one, usually with another solution.
Proper random_neighbour(const Proper& puzzle, Random& random);

// Fills a random blank with a digit that clashes with no given and is not the one in `avoided`.
// False if there is no such blank.
bool add_stray_given(AnyGrid& grid, const AnyGrid& avoided, Random& random);

}  // namespace puzzlebench::sudoku

#pragma once

#include <cstdint>
#include <optional>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

// Renames the digits, reorders bands, stacks and the lines within them, and perhaps transposes.
Grid random_isomorph(const Grid& grid, Random& random);

// The grid with fewer givens, by step: each band emptied, then each row, then each cell. Parts
// that are empty already take no step.
std::optional<Grid> with_fewer_givens(const Grid& grid, uint64_t step);

}  // namespace puzzlebench::sudoku

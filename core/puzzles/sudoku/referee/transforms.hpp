#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/referee/any_grid.hpp"

namespace puzzlebench::sudoku {

// Renames the digits, and reorders bands, stacks and the lines within them. If the boxes are
// square, it may also transpose.
AnyGrid random_isomorph(const AnyGrid& grid, Random& random);
void write_random_isomorph(std::string_view instance, Random& random, std::string& out);

// The instance with fewer givens, by step: each band emptied, then each row, then above 9x9 each
// box's part of a row, then each cell. Parts that are empty already take no step.
std::optional<std::string> with_fewer_givens(std::string_view instance, uint64_t step);

}  // namespace puzzlebench::sudoku

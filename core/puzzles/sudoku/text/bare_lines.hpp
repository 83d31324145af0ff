#pragma once

#include <cstddef>

#include "core/puzzles/sudoku/model/grid.hpp"
#include "core/simd/dispatch.hpp"

namespace puzzlebench::sudoku {

// A bare line is a 9x9 puzzle of digits and dots, with a blank, and then a newline. Large corpora
// are nearly all such lines, so they are read with vectors.
inline constexpr size_t bare_line_bytes = cell_count + 1;

// Copies the canonical text of the bare lines at the start of `text`, and returns their number.
// There is room for `most`, both there and in `to`.
using CopyBareLines = size_t(const char* text, size_t most, char* to);

CopyBareLines* bare_line_copier_for(SimdTarget target);

}  // namespace puzzlebench::sudoku

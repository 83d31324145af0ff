#pragma once

#include <string_view>

#include "core/simd/dispatch.hpp"

namespace puzzlebench::sudoku {

// is_solution() for a 9x9 grid. It runs on every answer, so it uses vectors.
using QuickCheck = bool(std::string_view instance, std::string_view witness);

QuickCheck* quick_check_for(SimdTarget target);

}  // namespace puzzlebench::sudoku

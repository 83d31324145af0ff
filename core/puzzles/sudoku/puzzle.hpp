#pragma once

#include "core/puzzle.hpp"

namespace puzzlebench::sudoku {

const Puzzle& puzzle();

}  // namespace puzzlebench::sudoku

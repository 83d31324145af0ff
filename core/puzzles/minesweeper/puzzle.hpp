#pragma once

#include "core/puzzle.hpp"

namespace puzzlebench::minesweeper {

const Puzzle& puzzle();

}  // namespace puzzlebench::minesweeper

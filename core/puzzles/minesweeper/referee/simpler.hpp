#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/puzzles/minesweeper/model/board.hpp"

namespace puzzlebench::minesweeper {

// Step by step: cut out a band of rows or columns, widest first; drop or lower the total; cover a
// clue or a known mine. So each has fewer cells, or else a lower total, or else fewer cells shown.
std::optional<std::string> simpler_board(const Board& board, uint64_t step);

}  // namespace puzzlebench::minesweeper

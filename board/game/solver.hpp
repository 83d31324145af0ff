// The bundled default Sudoku strategy, loaded as the plugin that it is.
#pragma once

#include <cstdint>
#include <optional>

#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::board {

struct Solutions {
  uint64_t count;                     // 2 stands for two or more.
  std::optional<sudoku::Grid> first;  // Checked by the referee.
};

// Throws std::runtime_error if the plugin is missing, fails, or does not answer within seconds.
Solutions find_solutions(const sudoku::Grid& grid);

}  // namespace puzzlebench::board

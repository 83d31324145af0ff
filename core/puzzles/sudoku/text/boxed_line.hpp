#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/model/shape.hpp"

namespace puzzlebench::sudoku {

// A puzzle on a line that names its boxes.
struct BoxedLine {
  Shape shape;
  std::string cells;
  bool has_numbers = false;
};

// Reads canonical text with a mark, or a game ID of Simon Tatham's Solo such as "2x3:a5_1b6...".
// Nothing for any other line. Throws LineError.
std::optional<BoxedLine> read_boxed_line(std::string_view line, uint64_t number);

}  // namespace puzzlebench::sudoku

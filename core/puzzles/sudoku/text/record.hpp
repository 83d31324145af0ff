#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/puzzles/sudoku/text/notation.hpp"

namespace puzzlebench::sudoku {

// A puzzle that is one field of its line, with what the other fields say of it.
struct Record {
  std::string_view puzzle;
  std::string_view solution;  // Empty if the line has none.
  std::optional<uint64_t> count;
};

// Nothing if no field is a puzzle. Throws LineError if another field puts that one in doubt.
std::optional<Record> find_record(const Fields& fields, const Notation& notation,
                                  uint64_t line_number);

// Nothing unless the cells are those of a puzzle with blanks, and then those of a full grid.
std::optional<Record> split_record(std::string_view cells, const Notation& notation);

}  // namespace puzzlebench::sudoku

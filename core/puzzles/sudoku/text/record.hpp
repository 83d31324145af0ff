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

// Where a record's grids start, or null. It fits in registers, which saves a sixth of a CSV's time.
struct UsualRecord {
  const char *puzzle = nullptr, *solution = nullptr;
};

// A quicker find_record() for the usual line of a 9x9 file: a puzzle with blanks, perhaps its
// solution next, and short plain fields around them. No puzzle for any other line.
UsualRecord find_usual_record(std::string_view line);

}  // namespace puzzlebench::sudoku

// Lines that hold no puzzle and no row: those that may be passed over, and those that are faults.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/text/fields.hpp"

namespace puzzlebench::sudoku {

// A line of a grid's frame, such as "------+------", or one of separators alone.
bool is_rule(const Fields& fields);

// A count, a grid's number or a date.
bool is_label(const Fields& fields);

// Words, with too few digits and dots to be a damaged puzzle or row.
bool is_title(const Fields& fields);

// Whether a field that is not a puzzle is long and has little but cells.
bool is_damaged_puzzle(std::string_view field);

// Why the line cannot be read, if it shows a known cause: a 16x16 grid, pencil marks, or a
// spreadsheet's rounding.
std::optional<std::string> find_foreign_form(const Fields& fields);

// Whether the text holds a number such as 4.3E+78, which is what a spreadsheet makes of a puzzle.
bool has_rounded_puzzle(std::string_view text);

// What keeps the line from being a puzzle or a row.
std::string describe_damage(const Fields& fields);

}  // namespace puzzlebench::sudoku

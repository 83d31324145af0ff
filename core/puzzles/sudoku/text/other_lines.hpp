// Lines that hold no puzzle and no row: those that may be passed over, and those that are faults.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/text/alphabet.hpp"
#include "core/puzzles/sudoku/text/fields.hpp"

namespace puzzlebench::sudoku {

bool is_comment(std::string_view line);

// A line of a grid's frame, such as "------+------", or one of separators alone.
bool is_rule(const Fields& fields);

// Such as "---------", which is a rule in one file and a row of blanks in another.
bool is_one_stroke(std::string_view cells);

// Such as "9", "9 9" or "16x16".
bool is_size_header(const Fields& fields);

// Such as "0,1,2,3", "A B C D" or "V1;V2;V3;V4".
bool counts_columns(const Fields& fields);

// Such as "2027-01-02 10:11:12".
bool is_timestamp(std::string_view text);

// A count, a size, a grid's number, a rating, a time in seconds or a date.
bool is_label(const Fields& fields);

// Words, with too little of the alphabet and its blanks to be a damaged puzzle or row.
bool is_title(const Fields& fields, const Alphabet& symbols);

// Whether a title's word or a key is like "Solution" or "answers".
bool names_solution(std::string_view word);

// Whether a field that is not a puzzle is long and has little but cells.
bool is_damaged_puzzle(std::string_view field, const Alphabet& symbols);

// Whether a field has blanks all over it, some side by side, as no name, hash or date has.
bool is_piece_of_puzzle(std::string_view field);

bool is_pencil_marks(const Fields& fields);

// Whether the text holds a number such as 4.3E+78, which is what a spreadsheet makes of a puzzle.
bool has_rounded_puzzle(std::string_view text);

// Why the line cannot be read, if it shows a known cause: either of the last two.
std::optional<std::string> find_foreign_form(const Fields& fields);

// The cells that were meant as a puzzle or a row: the longest field that is no grid, or all.
std::string damaged_part(const Fields& fields, const Alphabet& symbols);

// The first cell that is not in the alphabet or is a second kind of blank. Empty if there is none.
std::string describe_cells(std::string_view cells, const Alphabet& symbols);

// What keeps the line from being a puzzle or a row.
std::string describe_damage(const Fields& fields, const Alphabet& symbols);

}  // namespace puzzlebench::sudoku

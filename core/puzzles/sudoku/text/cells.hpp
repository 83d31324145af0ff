// Cells as a file writes them, one byte each, before its alphabet is known. A symbol or a blank
// stands for itself; what takes more or less than one character has a code.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/base/characters.hpp"
#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/puzzles/sudoku/text/fields.hpp"

namespace puzzlebench::sudoku {

inline constexpr char empty_field = ' ';
inline constexpr char blank_word = '\n';  // Such as "NaN" or "-1".
inline constexpr char not_a_cell = '~';

// Blanks in any alphabet. '0' and 'x' are blanks too, where they are no symbols.
inline constexpr std::string_view blank_signs = ".-_*? \n";

constexpr bool is_blank_sign(char c) { return is_one_of(blank_signs, c); }
constexpr char code_of_number(int number) {
  return static_cast<char>(number < 10 ? '0' + number : 0x80 + number);
}

// The cell that a whole field such as "7", "12", "7.0", "-1" or "NaN" stands for, or not_a_cell.
char cell_of(std::string_view field);

// The cells of a line that has one in each field, or groups of equal size. Otherwise nothing.
std::string written_cells(const Fields& fields);

// The cells of a table's row that has empty fields, such as "5,3,,,7,,,,". Otherwise nothing.
std::string cells_with_empty_fields(std::string_view line);

// The rest is for the usual 9x9 line. Its loops have no branch and cover 80 bytes, so compilers
// vectorise them whole.

constexpr bool is_given(char c) { return static_cast<uint8_t>(c - '1') < 9; }
constexpr bool is_cell(char c) { return is_digit(c) || c == blank; }

// Whether the text is 81 characters that all pass the test.
template <bool (*Test)(char)>
[[gnu::always_inline]] inline bool is_grid_of(std::string_view text) {
  if (text.size() != cell_count) return false;
  uint8_t failed = 0;
  for (int cell = 0; cell < cell_count - 1; ++cell) failed |= Test(text[cell]) ? 0 : 1;
  return failed == 0 && Test(text.back());
}

inline bool is_puzzle(std::string_view text) { return is_grid_of<is_cell>(text); }
inline bool is_filled(std::string_view text) { return is_grid_of<is_given>(text); }

// Whether these 81 characters are a puzzle with a blank. Nearly all have one in their first eight.
[[gnu::always_inline]] inline bool is_unfinished_puzzle(const char* cells) {
  constexpr uint64_t each_byte = 0x0101'0101'0101'0101;
  uint64_t first = 0;
  std::memcpy(&first, cells, sizeof first);
  const bool has_early_blank = (~(first + (0x80 - '1') * each_byte) & 0x80 * each_byte) != 0;
  return is_puzzle({cells, cell_count}) && (has_early_blank || !is_filled({cells, cell_count}));
}

// Copies 81 cells, with '.' for each that is no given.
inline void copy_puzzle(const char* __restrict from, char* __restrict to) {
  for (int cell = 0; cell < cell_count; ++cell)
    to[cell] = is_given(from[cell]) ? from[cell] : blank;
}

}  // namespace puzzlebench::sudoku

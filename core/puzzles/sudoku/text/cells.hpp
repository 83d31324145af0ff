// Runs of 81 cells. The loops have no branch and cover 80 bytes, so compilers vectorise them whole.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/characters.hpp"
#include "core/base/instance_list.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

constexpr bool is_given(char c) { return static_cast<uint8_t>(c - '1') < 9; }
constexpr bool is_cell(char c) { return is_digit(c) || c == blank; }

// Whether the text is 81 characters that all pass the test.
template <bool (*Test)(char)>
bool is_grid_of(std::string_view text) {
  if (text.size() != cell_count) return false;
  uint8_t failed = 0;
  for (int cell = 0; cell < cell_count - 1; ++cell) failed |= Test(text[cell]) ? 0 : 1;
  return failed == 0 && Test(text.back());
}

inline bool is_puzzle(std::string_view text) { return is_grid_of<is_cell>(text); }
inline bool is_filled(std::string_view text) { return is_grid_of<is_given>(text); }

// Adds the puzzle, with '.' for each '0'.
inline void add_canonical(std::string_view puzzle, uint64_t line, InstanceList& out) {
  const char* __restrict const from = puzzle.data();
  char* __restrict const to = out.add_unwritten(cell_count, line);
  for (int cell = 0; cell < cell_count; ++cell) to[cell] = from[cell] == '0' ? blank : from[cell];
}

}  // namespace puzzlebench::sudoku

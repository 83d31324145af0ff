#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/text/notation.hpp"

namespace puzzlebench::sudoku {

// Gathers the rows of grids. A grid that lacks a row must not borrow one from the next, so gaps
// are allowed only where layouts have them: nowhere, between bands, or between all rows. Faults
// throw LineError.
class GridBuilder {
 public:
  explicit GridBuilder(const Notation& notation) : notation_(notation) {}

  // True if that completes the grid, which lasts until the next row.
  bool add_row(std::string_view cells, uint64_t line);

  std::string_view cells() const { return cells_; }
  uint64_t first_line() const { return first_line_; }

  // A blank line or a rule.
  void add_gap() { gaps_ |= uint64_t{1} << rows_; }

  // Whether a row of empty fields is surely a row: the grid's blanks are such, and it is not the
  // first row or the last, either of which may be a gap between two grids.
  bool awaits_empty_row() const;

  // Any other row of empty fields.
  void add_empty_fields(uint64_t line);

  bool is_under_way() const { return rows_ > 0; }

  // Something other than a row has come, so no grid may be under way.
  void expect_complete();

 private:
  bool gaps_are_regular() const;
  [[noreturn]] void refuse_short_grid(size_t rows, std::string_view advice = "") const;
  void check_blanks(uint64_t line) const;

  const Notation& notation_;
  std::string cells_;
  size_t rows_ = 0;
  uint64_t first_line_ = 0;
  uint64_t gaps_ = 0;  // Bit n: there was a gap after n rows.
  Blanks blanks_;
  uint64_t empty_line_ = 0;  // Of the last row of empty fields in or just above the grid.
};

}  // namespace puzzlebench::sudoku

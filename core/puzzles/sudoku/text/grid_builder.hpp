#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/instance_list.hpp"

namespace puzzlebench::sudoku {

// Gathers the rows of nine-line grids. A grid that lacks a row must not borrow one from the next,
// so gaps are allowed only where layouts have them: nowhere, between bands, or between all rows.
// Faults throw LineError.
class GridBuilder {
 public:
  // `has_empty_fields` says that a spreadsheet left the row's blanks empty.
  void add_row(std::string_view cells, bool has_empty_fields, uint64_t line, InstanceList& out);

  // A blank line or a rule.
  void add_gap() { gaps_ |= 1U << rows(); }

  // Nine empty fields: a gap, or a row of blanks if the grid's blanks are empty fields.
  void add_empty_fields(uint64_t line);

  bool is_under_way() const { return !cells_.empty(); }

  // Something other than a row has come, so no grid may be under way.
  void expect_complete();

 private:
  size_t rows() const;
  bool gaps_are_regular() const;
  [[noreturn]] void refuse_short_grid(size_t rows, std::string_view advice = "") const;
  void check_blanks(uint64_t line) const;

  std::string cells_;
  uint64_t first_line_ = 0;
  unsigned gaps_ = 0;  // Bit n: there was a gap after n rows.
  bool has_empty_fields_ = false;
  bool has_written_blanks_ = false;
  uint64_t empty_line_ = 0;  // Of the last nine empty fields in or just above the grid.
};

}  // namespace puzzlebench::sudoku

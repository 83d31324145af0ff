#include "core/puzzles/sudoku/text/grid_builder.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {

bool GridBuilder::add_row(std::string_view cells, uint64_t line) {
  if (!is_under_way()) {
    first_line_ = line;
    cells_.clear();
  }
  cells_ += cells;
  blanks_.bits |= notation_.alphabet.blanks_in(cells).bits;
  if (!blanks_.are_sound() || empty_line_ != 0) check_blanks(line);
  if (gaps_ > 1 && !gaps_are_regular()) {
    const bool has_other_boxes = notation_.shape != classic_shape;
    refuse_short_grid(std::countr_zero(gaps_ & ~uint64_t{1}),
                      fmt::format(", with gaps between all bands, between all rows or nowhere{}",
                                  has_other_boxes ? "; --box gives the bands another height" : ""));
  }
  if (++rows_ < notation_.row_cells()) return false;
  rows_ = 0;
  expect_complete();
  return true;
}

bool GridBuilder::awaits_empty_row() const {
  return is_under_way() && rows_ + 1 < notation_.row_cells() &&
         cells_.find(empty_field) != std::string::npos;
}

void GridBuilder::add_empty_fields(uint64_t line) {
  empty_line_ = line;
  if (is_under_way()) check_blanks(line);
  add_gap();
}

void GridBuilder::expect_complete() {
  if (is_under_way()) refuse_short_grid(rows_);
  gaps_ = empty_line_ = 0;
  blanks_ = {};
}

bool GridBuilder::gaps_are_regular() const {
  uint64_t between_bands = 0;
  for (size_t row = 0; (row += notation_.shape.box_height) <= rows_;) {
    between_bands |= uint64_t{1} << row;
  }
  const uint64_t between_rows = (uint64_t{2} << rows_) - 2;
  const uint64_t gaps = gaps_ & between_rows;
  return gaps == between_bands || gaps == between_rows;
}

void GridBuilder::refuse_short_grid(size_t rows, std::string_view advice) const {
  throw LineError(first_line_,
                  fmt::format("the grid that starts here breaks off after {} row{}; expected {}{}",
                              rows, rows == 1 ? "" : "s", notation_.row_cells(), advice));
}

void GridBuilder::check_blanks(uint64_t line) const {
  const bool has_empty_fields = cells_.find(empty_field) != std::string::npos;
  if (!blanks_.are_sound()) {
    throw LineError(line, has_empty_fields
                              ? "this grid has both empty fields and written blanks, so a cell may "
                                "be missing; write '0' for each blank"
                              : "in this grid, " + describe_cells(cells_, notation_.alphabet));
  }
  if (has_empty_fields) {
    throw LineError(
        empty_line_,
        "these empty fields may be a gap or a row of blanks; remove a gap, or write '0' "
        "for each blank");
  }
}

}  // namespace puzzlebench::sudoku

#include "core/puzzles/sudoku/text/grid_builder.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/cells.hpp"

namespace puzzlebench::sudoku {

size_t GridBuilder::rows() const { return cells_.size() / side; }

void GridBuilder::add_row(std::string_view cells, bool has_empty_fields, uint64_t line,
                          InstanceList& out) {
  if (!is_under_way()) first_line_ = line;
  has_empty_fields_ |= has_empty_fields;
  has_written_blanks_ |= !has_empty_fields && cells.find_first_of(".0") != std::string_view::npos;
  check_blanks(line);
  if (!gaps_are_regular()) {
    refuse_short_grid(std::countr_zero(gaps_ & ~1U),
                      ", with gaps between all bands, between all rows or nowhere");
  }
  cells_ += cells;
  if (rows() < side) return;
  add_canonical(cells_, first_line_, out);
  cells_.clear();
  expect_complete();
}

void GridBuilder::add_empty_fields(uint64_t line) {
  empty_line_ = line;
  check_blanks(line);
  add_gap();
}

void GridBuilder::expect_complete() {
  if (is_under_way()) refuse_short_grid(rows());
  gaps_ = 0;
  has_empty_fields_ = has_written_blanks_ = false;
  empty_line_ = 0;
}

bool GridBuilder::gaps_are_regular() const {
  constexpr unsigned between_bands = 1U << 3 | 1U << 6;
  const unsigned so_far = (2U << rows()) - 2;
  const unsigned gaps = gaps_ & so_far;
  return gaps == 0 || gaps == (between_bands & so_far) || gaps == so_far;
}

void GridBuilder::refuse_short_grid(size_t rows, std::string_view advice) const {
  throw LineError(first_line_,
                  fmt::format("the grid that starts here breaks off after {} row{}; expected 9{}",
                              rows, rows == 1 ? "" : "s", advice));
}

void GridBuilder::check_blanks(uint64_t line) const {
  if (has_empty_fields_ && has_written_blanks_) {
    throw LineError(line,
                    "this grid has both empty fields and written blanks, so a cell may be missing; "
                    "write '0' for each blank");
  }
  if (has_empty_fields_ && empty_line_ != 0) {
    throw LineError(
        empty_line_,
        "these empty fields may be a gap or a row of blanks; remove a gap, or write '0' "
        "for each blank");
  }
}

}  // namespace puzzlebench::sudoku

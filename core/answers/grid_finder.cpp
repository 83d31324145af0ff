#include "core/answers/grid_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace puzzlebench {

void GridFinder::add_row(std::string_view cells, uint64_t line, const BoardLayout& awaited,
                         bool ends_rows, bool may_be_two) {
  const size_t grids = may_be_two && cells.size() == 2 * awaited.width ? 2 : 1;
  const size_t width = cells.size() / grids;
  if (is_under_way() && (width != width_ || grids != printed_.grids.size())) break_off();
  // Bare digits above rows that are set out are a figure.
  if (rows_ == 1 && is_first_row_bare_ && may_be_two && !ends_rows) break_off();
  if (!is_under_way()) {
    is_first_row_bare_ = !may_be_two;
    printed_.grids.resize(grids);
    for (std::string& grid : printed_.grids) grid.clear();
    printed_.line = line;
    width_ = width;
    awaited_width_ = awaited.width;
    awaited_height_ = awaited.height;
    band_ = awaited.box_height != 0 ? awaited.box_height : awaited.box_side;
  } else if (is_double_spaced_ && adjacent_rows_ == 1 && band_ != 0) {
    // What stood apart above this grid, such as the numbers of its columns, was no row of it.
    for (std::string& grid : printed_.grids) grid.erase(0, grid.size() / rows_ * (rows_ - 1));
    rows_ = 1;
    is_double_spaced_ = false;
  }
  for (size_t i = 0; i < grids; ++i) {
    printed_.grids[i].append(cells.substr(i * width, width)).append(ends_rows ? "\n" : "");
  }
  ++rows_;
  ++adjacent_rows_;
  printed_.problem.clear();
  if (width_ != awaited_width_ || rows_ != awaited_height_) return;
  if (!is_first_row_bare_ || !starts_with_stray_row_(printed_.grids[0])) return deliver();
  printed_.grids[0].erase(0, width_);
  ++printed_.line;
  --rows_;
}

void GridFinder::add_gap() {
  const size_t block = std::exchange(adjacent_rows_, 0);
  if (block == 0) return;
  is_double_spaced_ = block == 1 && width_ == awaited_width_;
  if (!is_double_spaced_ && (band_ == 0 || rows_ % band_ != 0)) break_off();
}

// Rules, progress dots and counters look like rows too, so only a near miss is a fault.
void GridFinder::break_off() {
  if (!is_under_way()) return;
  const std::string& grid = printed_.grids.back();
  const bool is_plain =
      grid.find_first_not_of(std::string{grid.front(), '\n'}) == std::string::npos;
  const auto is_near = [](size_t found, size_t awaited) { return 2 * found > awaited; };
  if (!is_plain && is_near(width_, awaited_width_) && is_near(rows_, awaited_height_) &&
      (width_ == awaited_width_ || rows_ == awaited_height_)) {
    printed_.problem = fmt::format("expected {} rows of {} cells, not {} of {}", awaited_height_,
                                   awaited_width_, rows_, width_);
  }
  deliver();
}

void GridFinder::deliver() {
  rows_ = adjacent_rows_ = 0;
  is_double_spaced_ = false;
  deliver_(printed_);
}

}  // namespace puzzlebench

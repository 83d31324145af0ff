// Gathers the rows that a program prints into grids.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/board_layout.hpp"

namespace puzzlebench {

// What a program printed in one place: a grid, or an echo and an answer beside each other.
struct Printed {
  std::vector<std::string> grids;
  std::optional<uint64_t> count;  // See AnswerLine.
  std::string problem;  // If a grid has the size of no instance, this says so; empty for noise.
  uint64_t line = 0;    // Its first.
};

class GridFinder {
 public:
  // `starts_with_stray_row` says whether the first row of a whole grid was something else.
  GridFinder(std::function<void(const Printed&)> deliver,
             std::function<bool(std::string_view)> starts_with_stray_row)
      : deliver_(std::move(deliver)), starts_with_stray_row_(std::move(starts_with_stray_row)) {}

  bool is_under_way() const { return rows_ > 0; }

  // A grid is delivered as soon as it has the `awaited` size. `ends_rows` is whether the puzzle's
  // witnesses have a newline after each row. `may_be_two` is whether the line has room between two
  // grids.
  void add_row(std::string_view cells, uint64_t line, const BoardLayout& awaited, bool ends_rows,
               bool may_be_two);

  // A blank or ruled line. A grid goes on after one between all of its rows, or between bands.
  void add_gap();

  // Delivers what there is.
  void break_off();

 private:
  void deliver();

  std::function<void(const Printed&)> deliver_;
  std::function<bool(std::string_view)> starts_with_stray_row_;
  Printed printed_;
  size_t width_ = 0, rows_ = 0;
  size_t adjacent_rows_ = 0;
  bool is_double_spaced_ = false, is_first_row_bare_ = false;
  size_t awaited_width_ = 0, awaited_height_ = 0, band_ = 0;
};

}  // namespace puzzlebench

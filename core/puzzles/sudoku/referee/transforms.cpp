#include "core/puzzles/sudoku/referee/transforms.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace puzzlebench::sudoku {
namespace {

// These are always inlined, so that the 9x9 shape gets a copy in which all sizes are constants.

[[gnu::always_inline]] inline void fill_random_order(std::span<int> order, Random& random) {
  static constexpr int orders_of_three[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  if (order.size() == 3) {
    std::ranges::copy(orders_of_three[random.below(6)], order.begin());
  } else {
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
  }
}

// The offsets of lines that lie `stride` cells apart, in an order that keeps each group together.
[[gnu::always_inline]] inline void fill_line_offsets(int groups, int lines_in_group, int stride,
                                                     Random& random, int* offsets) {
  std::array<int, max_side / 2> group_order, line_order;
  fill_random_order(std::span(group_order).first(groups), random);
  for (const int group : std::span(group_order).first(groups)) {
    fill_random_order(std::span(line_order).first(lines_in_group), random);
    for (const int line : std::span(line_order).first(lines_in_group)) {
      *offsets++ = (group * lines_in_group + line) * stride;
    }
  }
}

[[gnu::always_inline]] inline void write_cells(Shape shape, const char* __restrict from,
                                               Random& random, char* __restrict to) {
  const int n = shape.side();
  std::array<char, max_side> new_symbols;
  std::span<char> names(new_symbols.data(), alphabet.copy(new_symbols.data(), n));
  random.shuffle(names);
  std::array<char, 128> renamed;
  renamed[blank] = blank;
  for (int digit = 0; digit < n; ++digit) renamed[symbol_of(digit)] = names[digit];

  const bool transposed = shape.box_height == shape.box_width && random.below(2) == 1;
  std::array<int, max_side> rows, columns;
  fill_line_offsets(shape.box_width, shape.box_height, transposed ? 1 : n, random, rows.data());
  fill_line_offsets(shape.box_height, shape.box_width, transposed ? n : 1, random, columns.data());
  for (const int row : std::span(rows).first(n)) {
    for (const int column : std::span(columns).first(n)) *to++ = renamed[from[row + column]];
  }
}

}  // namespace

void write_random_isomorph(std::string_view instance, Random& random, std::string& out) {
  if (is_classic(instance)) {
    Grid isomorph;
    write_cells(classic_shape, instance.data(), random, isomorph.data());
    out = text_of(isomorph);
  } else {
    std::string isomorph(instance);  // `instance` may lie in `out`.
    write_cells(shape_of(instance), instance.data(), random, isomorph.data());
    out = std::move(isomorph);
  }
}

AnyGrid random_isomorph(const AnyGrid& grid, Random& random) {
  AnyGrid isomorph(grid.shape);
  write_cells(grid.shape, grid.cells.data(), random, isomorph.cells.data());
  return isomorph;
}

std::optional<std::string> with_fewer_givens(std::string_view instance, uint64_t step) {
  const Shape shape = shape_of(instance);
  const int n = shape.side();
  for (const int length : {shape.box_height * n, n, shape.box_width, 1}) {
    if (length == shape.box_width && n <= side) continue;
    for (int start = 0; start < shape.cell_count(); start += length) {
      if (instance.substr(start, length).find_first_not_of(blank) == std::string_view::npos) {
        continue;
      }
      if (step-- == 0) return std::string(instance).replace(start, length, length, blank);
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench::sudoku

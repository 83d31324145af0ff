// Sudoku grids of every size, and their canonical text.
//
// An instance is its N*N cells in reading order, each a symbol or a blank. If its boxes are not
// the default ones for N, a mark follows, such as "@3x2" for boxes 3 high and 2 wide. A witness is
// N*N symbols, and never has a mark.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

// What plugins declare: the first for 9x9 grids alone, and the second for grids of any size.
inline constexpr const char* classic_format = "sudoku/1";
inline constexpr const char* any_size_format = "sudoku/2";

inline constexpr int min_side = 4;
inline constexpr int max_side = 60;
inline constexpr char box_mark = '@';

// Digits count from 0. A grid of side N uses the first N symbols.
inline constexpr std::string_view alphabet =
    "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy";
static_assert(alphabet.size() == max_side);

constexpr char symbol_of(int digit) { return alphabet[digit]; }

inline constexpr int no_digit = 255;
inline constexpr auto digits_by_byte = [] {
  std::array<uint8_t, 256> digits{};
  digits.fill(no_digit);
  for (int digit = 0; digit < max_side; ++digit) digits[symbol_of(digit)] = digit;
  return digits;
}();

// no_digit for a blank, and for any other byte that is no symbol.
constexpr int digit_of(char symbol) { return digits_by_byte[static_cast<uint8_t>(symbol)]; }

// A grid's boxes, which settle its size. Cells count from 0 in reading order, and so do boxes.
struct Shape {
  int box_height = 3, box_width = 3;

  constexpr int side() const { return box_height * box_width; }
  constexpr int cell_count() const { return side() * side(); }
  constexpr int unit_count() const { return 3 * side(); }

  constexpr bool is_allowed() const {
    return box_height >= 2 && box_width >= 2 && box_height <= max_side / box_width;
  }

  constexpr int row_of(int cell) const { return cell / side(); }
  constexpr int column_of(int cell) const { return cell % side(); }
  constexpr int box_at(int row, int column) const {
    return row / box_height * box_height + column / box_width;
  }
  constexpr int box_of(int cell) const { return box_at(row_of(cell), column_of(cell)); }

  // The units are the rows, then the columns, then the boxes.
  constexpr std::array<int, 3> units_of(int cell) const {
    return {row_of(cell), side() + column_of(cell), 2 * side() + box_of(cell)};
  }
  constexpr int cell_of(int unit, int place) const {
    const int index = unit % side();
    if (unit < side()) return index * side() + place;
    if (unit < 2 * side()) return place * side() + index;
    return (index / box_height * box_height + place / box_width) * side() +
           index % box_height * box_width + place % box_width;
  }

  constexpr bool operator==(const Shape&) const = default;
};

inline constexpr Shape classic_shape{3, 3};

// Boxes as square as the side allows, and never taller than wide. Nothing for a side that is prime
// or out of range.
constexpr std::optional<Shape> default_shape(int grid_side) {
  if (grid_side < min_side || grid_side > max_side) return std::nullopt;
  std::optional<Shape> shape;
  for (int height = 2; height * height <= grid_side; ++height) {
    if (grid_side % height == 0) shape = Shape{height, grid_side / height};
  }
  return shape;
}

// The default shape of a grid with exactly so many cells.
constexpr std::optional<Shape> default_shape_of_cells(size_t cells) {
  size_t root = min_side;
  while (root < max_side && root * root < cells) ++root;
  return root * root == cells ? default_shape(static_cast<int>(root)) : std::nullopt;
}

// Reads "HEIGHTxWIDTH". Nothing unless that is the whole text, and the shape is allowed.
constexpr std::optional<Shape> parse_box(std::string_view text) {
  std::array<int, 2> numbers{};
  size_t index = 0;
  for (const char c : text) {
    if (c == 'x' && index == 0) {
      index = 1;
    } else if (c >= '0' && c <= '9' && numbers[index] <= max_side) {
      numbers[index] = 10 * numbers[index] + (c - '0');
    } else {
      return std::nullopt;
    }
  }
  const Shape shape{numbers[0], numbers[1]};
  return shape.is_allowed() ? std::optional(shape) : std::nullopt;
}

inline std::string box_name(Shape shape) {
  return std::to_string(shape.box_height) + 'x' + std::to_string(shape.box_width);
}

// What follows the cells in canonical text: nothing, for the default boxes.
inline std::string mark_of(Shape shape) {
  return shape == default_shape(shape.side()) ? std::string() : box_mark + box_name(shape);
}

// The rest take a canonical instance.

// No mark brings another grid's text to 81 bytes, and a side of 9 has one shape.
constexpr bool is_classic(std::string_view instance) { return instance.size() == cell_count; }

constexpr std::string_view cells_in(std::string_view instance) {
  constexpr size_t longest_mark = std::string_view("@10x6").size();
  return instance.substr(0, instance.find(box_mark, instance.size() - longest_mark));
}

constexpr Shape shape_of(std::string_view instance) {
  if (is_classic(instance)) return classic_shape;
  const size_t cells = cells_in(instance).size();
  const std::optional<Shape> shape = cells == instance.size()
                                         ? default_shape_of_cells(cells)
                                         : parse_box(instance.substr(cells + 1));
  assert(shape && static_cast<size_t>(shape->cell_count()) == cells);
  return shape.value_or(classic_shape);
}

constexpr std::string_view format_of(std::string_view instance) {
  return is_classic(instance) ? classic_format : any_size_format;
}

}  // namespace puzzlebench::sudoku

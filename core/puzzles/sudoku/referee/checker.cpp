#include "core/puzzles/sudoku/referee/checker.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/shape.hpp"

namespace puzzlebench::sudoku {
namespace {

WitnessFault fault_at(Shape shape, int cell, std::string_view what) {
  return {
      fmt::format("row {}, column {} {}", shape.row_of(cell) + 1, shape.column_of(cell) + 1, what),
      {static_cast<uint64_t>(cell)}};
}

// A byte that is no symbol has no bit, and so leaves its units short of one.
constexpr auto bits_by_byte = [] {
  std::array<uint64_t, 256> bits{};
  for (int digit = 0; digit < max_side; ++digit) bits[symbol_of(digit)] = uint64_t{1} << digit;
  return bits;
}();

std::optional<WitnessFault> find_twins(Shape shape, std::string_view cells) {
  constexpr std::array unit_kinds{"row", "column", "box"};
  const int n = shape.side();
  for (int unit = 0; unit < shape.unit_count(); ++unit) {
    std::array<std::optional<uint64_t>, max_side> cell_of_digit;
    for (int place = 0; place < n; ++place) {
      const uint64_t cell = shape.cell_of(unit, place);
      if (cells[cell] == blank) continue;
      if (const auto twin = std::exchange(cell_of_digit[digit_of(cells[cell])], cell)) {
        return WitnessFault{
            fmt::format("{} {} has two {}s", unit_kinds[unit / n], unit % n + 1, cells[cell]),
            {*twin, cell}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<WitnessFault> describe_fault(std::string_view instance, std::string_view witness) {
  const Shape shape = shape_of(instance);
  const int n = shape.side();
  if (std::optional<WitnessFault> clash = find_twins(shape, instance)) {
    clash->reason += " among its givens, so the puzzle has no solution";
    return clash;
  }
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    if (digit_of(witness[cell]) >= n) {
      return fault_at(shape, cell,
                      fmt::format("holds {}, not a {} from 1 to {}", quote(witness.substr(cell, 1)),
                                  n <= side ? "digit" : "symbol", symbol_of(n - 1)));
    }
    if (instance[cell] != blank && instance[cell] != witness[cell]) {
      return fault_at(shape, cell,
                      fmt::format("changes the given {} to {}", instance[cell], witness[cell]));
    }
  }
  return find_twins(shape, witness);
}

bool is_solution(std::string_view instance, std::string_view witness) {
  const Shape shape = shape_of(instance);
  const int n = shape.side();
  uint8_t changed = 0;
  for (int cell = 0; cell < n * n; ++cell) {
    changed |= (instance[cell] == blank ? 0 : 0xFF) & (instance[cell] ^ witness[cell]);
  }
  uint64_t in_every_unit = (uint64_t{1} << n) - 1;
  std::array<uint64_t, max_side> columns, band;
  std::fill_n(columns.begin(), n, 0);
  for (int top = 0; top < n; top += shape.box_height) {
    std::fill_n(band.begin(), n, 0);
    for (int row = top; row < top + shape.box_height; ++row) {
      uint64_t in_row = 0;
      for (int column = 0; column < n; ++column) {
        const uint64_t bit = bits_by_byte[static_cast<uint8_t>(witness[row * n + column])];
        in_row |= bit;
        band[column] |= bit;
      }
      in_every_unit &= in_row;
    }
    for (int left = 0; left < n; left += shape.box_width) {
      uint64_t in_box = 0;
      for (int column = left; column < left + shape.box_width; ++column) {
        in_box |= band[column];
        columns[column] |= band[column];
      }
      in_every_unit &= in_box;
    }
  }
  for (int column = 0; column < n; ++column) in_every_unit &= columns[column];
  return changed == 0 && in_every_unit == (uint64_t{1} << n) - 1;
}

}  // namespace puzzlebench::sudoku

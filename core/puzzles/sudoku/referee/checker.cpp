#include "core/puzzles/sudoku/referee/checker.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr uint32_t all_digits = (1U << side) - 1;

// Other bytes have no bit, so a unit that holds one cannot show all nine.
constexpr auto digit_bit = [] {
  std::array<uint32_t, 256> bits{};
  for (int digit = 0; digit < side; ++digit) bits['1' + digit] = 1U << digit;
  return bits;
}();

bool keeps_givens(const char* instance, const char* witness) {
  const auto is_changed = [&](int cell) {
    return static_cast<uint8_t>((instance[cell] != blank) & (instance[cell] != witness[cell]));
  };
  // Eighty cells are whole vectors to the compiler.
  uint8_t changed = 0;
  for (int cell = 0; cell < cell_count - 1; ++cell) changed |= is_changed(cell);
  return (changed | is_changed(cell_count - 1)) == 0;
}

bool fills_units(const char* witness) {
  uint32_t in_every_unit = all_digits;
  std::array<uint32_t, side> columns{};
  for (int band = 0; band < 3; ++band) {
    std::array<uint32_t, 3> boxes{};
    for (int row = 0; row < 3; ++row) {
      uint32_t in_row = 0;
      for (int box = 0; box < 3; ++box) {
        uint32_t in_triad = 0;
        for (int column = 3 * box; column < 3 * box + 3; ++column) {
          const uint32_t bit = digit_bit[static_cast<uint8_t>(*witness++)];
          columns[column] |= bit;
          in_triad |= bit;
        }
        boxes[box] |= in_triad;
        in_row |= in_triad;
      }
      in_every_unit &= in_row;
    }
    in_every_unit &= boxes[0] & boxes[1] & boxes[2];
  }
  for (const uint32_t column : columns) in_every_unit &= column;
  return in_every_unit == all_digits;
}

std::string cell_name(int cell) {
  return fmt::format("row {}, column {}", row_of(cell) + 1, column_of(cell) + 1);
}

}  // namespace

bool solves(std::string_view instance, std::string_view witness) {
  return keeps_givens(instance.data(), witness.data()) && fills_units(witness.data());
}

std::optional<std::string> describe_fault(std::string_view instance, std::string_view witness) {
  for (int cell = 0; cell < cell_count; ++cell) {
    if (witness[cell] < '1' || witness[cell] > '9') {
      return fmt::format("{} holds {}, not a digit from 1 to 9", cell_name(cell),
                         quote(witness.substr(cell, 1)));
    }
    if (instance[cell] != blank && instance[cell] != witness[cell]) {
      return fmt::format("{} changes the given {} to {}", cell_name(cell), instance[cell],
                         witness[cell]);
    }
  }
  constexpr std::array unit_kinds{"row", "column", "box"};
  for (int unit = 0; unit < unit_count; ++unit) {
    std::array<int, side> seen{};
    for (const int cell : units[unit]) {
      if (++seen[witness[cell] - '1'] > 1) {
        return fmt::format("{} {} has two {}s", unit_kinds[unit / side], unit % side + 1,
                           witness[cell]);
      }
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench::sudoku

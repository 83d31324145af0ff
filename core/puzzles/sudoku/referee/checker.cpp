#include "core/puzzles/sudoku/referee/checker.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {
namespace {

std::string cell_name(int cell) {
  return fmt::format("row {}, column {}", row_of(cell) + 1, column_of(cell) + 1);
}

}  // namespace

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

#include "core/puzzles/sudoku/referee/checker.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {
namespace {

WitnessFault fault_at(int cell, std::string_view what) {
  return {fmt::format("row {}, column {} {}", row_of(cell) + 1, column_of(cell) + 1, what),
          {static_cast<uint64_t>(cell)}};
}

}  // namespace

std::optional<WitnessFault> describe_fault(std::string_view instance, std::string_view witness) {
  for (int cell = 0; cell < cell_count; ++cell) {
    if (witness[cell] < '1' || witness[cell] > '9') {
      return fault_at(
          cell, fmt::format("holds {}, not a digit from 1 to 9", quote(witness.substr(cell, 1))));
    }
    if (instance[cell] != blank && instance[cell] != witness[cell]) {
      return fault_at(cell,
                      fmt::format("changes the given {} to {}", instance[cell], witness[cell]));
    }
  }
  constexpr std::array unit_kinds{"row", "column", "box"};
  for (int unit = 0; unit < unit_count; ++unit) {
    std::array<std::optional<uint64_t>, side> cell_of_digit;
    for (const uint64_t cell : units[unit]) {
      if (const auto twin = std::exchange(cell_of_digit[witness[cell] - '1'], cell)) {
        return WitnessFault{fmt::format("{} {} has two {}s", unit_kinds[unit / side],
                                        unit % side + 1, witness[cell]),
                            {*twin, cell}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench::sudoku

#include "strategies/minesweeper/frontier/twins.hpp"

#include "core/puzzles/minesweeper/model/saturating.hpp"

namespace puzzlebench::minesweeper::frontier {
namespace {

bool have_same_clues(const Grid& grid, Cell one, Cell other) {
  Neighbours others = grid.linked(other);
  for (const Cell clue : grid.linked(one)) {
    if (others == others.end() || *others != clue) return false;
    ++others;
  }
  return others == others.end();
}

}  // namespace

Twins::Twins(const Grid& grid, Cell cell) {
  for (const Cell other : grid.linked(*grid.linked(cell))) {
    if (!have_same_clues(grid, cell, other)) continue;
    if (other < cell) return;
    cells_[size_++] = other;
  }
}

uint64_t free_fillings(const Grid& grid, int32_t frontier_mines) {
  const int32_t cells = grid.free_cells();
  if (grid.has_total()) return saturating_binomial(cells, grid.missing_mines() - frontier_mines);
  return saturating_power_of_two(cells);
}

Trades count_trades(const Grid& grid, std::span<const Value> values, int32_t frontier_mines,
                    uint64_t enough) {
  Trades trades{free_fillings(grid, frontier_mines), std::nullopt};
  for (const Cell cell : grid.frontier()) {
    if (trades.placements >= enough) break;
    const Twins twins(grid, cell);
    int32_t mines = 0;
    for (const Cell twin : twins.cells()) {
      mines += values[twin] == Value::mine ? 1 : 0;
      if (values[twin] != values[cell]) trades.pair = {cell, twin};
    }
    const auto size = static_cast<int32_t>(twins.cells().size());
    trades.placements = saturating_product(trades.placements, saturating_binomial(size, mines));
  }
  return trades;
}

}  // namespace puzzlebench::minesweeper::frontier

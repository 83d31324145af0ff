// The conformance boards fit in one window. These do not, so a proof has to wait for a later pass.
#include "strategies/minesweeper/sat/balance.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <string>

namespace puzzlebench::minesweeper {
namespace {

// A row of components ".1.1." with these even numbers of clues. Each has two placements: the mines
// alternate, starting on its first cell or, one fewer, on its second. No window can change either.
// Starts from the fuller ones, and returns how many mines were shed, or nothing for a refutation.
std::optional<size_t> shed_from_lines(std::initializer_list<int> clue_counts, size_t excess) {
  std::string row;
  std::vector<CellValue> cells;
  for (const int clues : clue_counts) {
    for (int cell = 0; cell <= clues; ++cell) {
      row += cell < clues ? ".1" : ".";
      cells.push_back({.is_mine = cell % 2 == 0, .is_fixed = false});
    }
  }
  const std::string instance = std::to_string(row.size()) + " 1 0\n" + row + "\n";
  const uint32_t stop = 0;
  const pb_batch batch{.stop = &stop};
  sdk::Job job(batch, 0, 1, 1);
  const auto mines = [&] { return std::ranges::count(cells, true, &CellValue::is_mine); };
  const size_t before = mines();
  if (!shed(Problem(Board(instance)), job, true, excess, cells)) return std::nullopt;
  return before - mines();
}

TEST(MinesweeperSatBalance, TakesFromComponentsOfEverySize) {
  EXPECT_EQ(shed_from_lines({2, 40, 130}, 1), 1);
  EXPECT_EQ(shed_from_lines({2, 40, 130}, 3), 3);
}

TEST(MinesweeperSatBalance, RefutesATotalOnceEveryComponentIsAtItsLimit) {
  EXPECT_EQ(shed_from_lines({2, 40, 130}, 4), std::nullopt);
}

TEST(MinesweeperSatBalance, RefutesNothingWhileAComponentIsTooLargeToTry) {
  EXPECT_EQ(shed_from_lines({2, 2002}, 2), 1);
}

}  // namespace
}  // namespace puzzlebench::minesweeper

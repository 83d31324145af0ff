#include "core/puzzles/sudoku/referee/oracle.hpp"

#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"
#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {
namespace {

bool fits(const std::string& grid, int cell) {
  for (const int unit : {row_of(cell), side + column_of(cell), 2 * side + box_of(cell)}) {
    for (const int other : units[unit]) {
      if (other != cell && grid[other] == grid[cell]) return false;
    }
  }
  return true;
}

uint64_t count_by_brute_force(std::string& grid, int cell = 0) {
  if (cell == cell_count) return 1;
  if (grid[cell] != blank) return fits(grid, cell) ? count_by_brute_force(grid, cell + 1) : 0;
  uint64_t count = 0;
  for (grid[cell] = '1'; grid[cell] <= '9'; ++grid[cell]) {
    if (fits(grid, cell)) count += count_by_brute_force(grid, cell + 1);
  }
  grid[cell] = blank;
  return count;
}

TEST(SudokuOracle, AgreesWithBruteForce) {
  const Recipe recipe = recipe_of("small");
  for (uint64_t index = 0; index < 300; ++index) {
    auto [instance, proved] = recipe.generate(index);
    const uint64_t count = count_by_brute_force(instance);
    EXPECT_EQ(puzzle().count_by_oracle(instance, 1'000'000), count) << instance;
    EXPECT_EQ(puzzle().count_by_oracle(instance, 2), std::min<uint64_t>(count, 2)) << instance;
    EXPECT_TRUE(Bounds::exactly(count).within(proved)) << instance;
  }
}

TEST(SudokuOracle, FindsNoSolutionWhenGivensClash) {
  for (const int other : {1, 8, 10, 72}) {
    Grid grid = grid_of(repeated(".", cell_count));
    grid[0] = grid[other] = '5';
    EXPECT_EQ(puzzle().count_by_oracle(text_of(grid), 2), 0) << other;
  }
}

TEST(SudokuOracle, SettlesSparseContradictionsInFewGuesses) {
  Random random(2);
  // Four cells of the first row have only the digits 1, 2 and 3.
  const Grid trap =
      grid_of("......789456..................4........5........6" + repeated(".", 32));
  for (int turn = 0; turn < 200; ++turn) {
    const AnyGrid grid = random_isomorph(trap, random);
    const Findings findings = search(grid, {.limit = 2});
    EXPECT_EQ(findings.count, 0) << grid.cells;
    EXPECT_LT(findings.guesses, 10'000) << grid.cells;
  }
}

TEST(SudokuOracle, GivesUpOnACountBeyondItsBudget) {
  EXPECT_EQ(puzzle().count_by_oracle(repeated(".", cell_count), 1000), 1000);
  EXPECT_EQ(puzzle().count_by_oracle(repeated(".", cell_count), 100'000'000), std::nullopt);
}

TEST(SudokuShuffle, ChangesTheGridAndKeepsItsNumberOfGivens) {
  const Recipe recipe = recipe_of("small");
  Random random(3);
  std::string isomorph;
  for (uint64_t index = 0; index < 300; ++index) {
    const std::string instance = recipe.generate(index).instance;
    puzzle().shuffle(instance, random, isomorph);
    EXPECT_NE(isomorph, instance);
    EXPECT_EQ(count_givens(grid_of(isomorph)), count_givens(grid_of(instance)));
  }
}

TEST(SudokuSimpler, OnlyEverRemovesGivens) {
  uint64_t step = 0;
  for (; const auto simpler = puzzle().simpler(sample(), step); ++step) {
    EXPECT_LT(count_givens(grid_of(*simpler)), count_givens(grid_of(sample())));
    EXPECT_EQ(puzzle().find_fault(*simpler, sample_solution()), std::nullopt);
  }
  EXPECT_GT(step, count_givens(grid_of(sample())));
  EXPECT_EQ(puzzle().simpler(repeated(".", cell_count), 0), std::nullopt);
}

}  // namespace
}  // namespace puzzlebench::sudoku

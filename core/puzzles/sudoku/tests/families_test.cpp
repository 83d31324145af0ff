#include <set>
#include <utility>

#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {
namespace {

Findings search_instance(const Recipe& recipe, uint64_t index) {
  return search(AnyGrid(recipe.generate(index).instance), {.limit = 2});
}

TEST(SudokuFamilies, DoNotRepeatThemselves) {
  for (const Family& family : puzzle().families()) {
    std::set<std::string> distinct;
    for (uint64_t index = 0; index < 12; ++index) {
      distinct.insert(recipe_of(family.name).generate(index).instance);
    }
    EXPECT_EQ(distinct.size(), 12) << family.name;
  }
}

TEST(SudokuFamilies, EasyHasItsCluesAndNeedsNoGuess) {
  Recipe recipe = recipe_of("easy");
  for (const int clues : {24, 36, 81}) {
    recipe.settings.set("clues", std::to_string(clues));
    EXPECT_EQ(count_givens(grid_of(recipe.generate(0).instance)), clues);
    EXPECT_EQ(search_instance(recipe, 0).guesses, 0);
  }
}

TEST(SudokuFamilies, MinimalAndHardNeedEveryGiven) {
  for (const auto& [family, count] : {std::pair{"minimal", 100}, {"hard", 5}}) {
    for (int index = 0; index < count; ++index) {
      std::string instance = recipe_of(family).generate(index).instance;
      ASSERT_EQ(puzzle().count_by_oracle(instance, 2), 1) << instance;
      for (char& cell : instance) {
        if (cell == blank) continue;
        const char given = std::exchange(cell, blank);
        EXPECT_EQ(puzzle().count_by_oracle(instance, 2), 2) << instance;
        cell = given;
      }
    }
  }
}

TEST(SudokuFamilies, HardAndUnsolvableNeedSearch) {
  uint64_t guesses = 0;
  for (uint64_t index = 0; index < 10; ++index) {
    guesses += search_instance(recipe_of("hard"), index).guesses;
    EXPECT_GT(search_instance(recipe_of("unsolvable"), index).guesses, 0);
  }
  EXPECT_GT(guesses, 10 * 6);
}

TEST(SudokuFamilies, MultiSolutionProvesASecondSolution) {
  for (uint64_t index = 0; index < 50; ++index) {
    EXPECT_GE(recipe_of("multi-solution").generate(index).solutions.least, 2);
  }
}

TEST(SudokuFamilies, SmallAndEdgeMixAllOutcomes) {
  for (const char* const family : {"small", "edge"}) {
    std::set<uint64_t> counts;
    for (uint64_t index = 0; index < 20; ++index) {
      counts.insert(search_instance(recipe_of(family), index).count);
    }
    EXPECT_THAT(counts, testing::ElementsAre(0, 1, 2)) << family;
  }
}

}  // namespace
}  // namespace puzzlebench::sudoku

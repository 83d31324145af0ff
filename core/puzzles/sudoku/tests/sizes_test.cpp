// The referee on grids other than 9x9.
#include <utility>

#include "core/puzzles/sudoku/referee/checker.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {
namespace {

std::vector<Shape> shapes_up_to(int longest_side) {
  std::vector<Shape> shapes;
  for (int height = 2; 2 * height <= longest_side; ++height) {
    for (int width = 2; height * width <= longest_side; ++width) shapes.push_back({height, width});
  }
  return shapes;
}

Recipe shaped_recipe(std::string_view family, Shape shape) {
  Recipe recipe = recipe_of(family);
  recipe.settings.set("box", box_name(shape));
  return recipe;
}

bool clashes(const AnyGrid& grid, int cell) {
  for (const int unit : grid.shape.units_of(cell)) {
    for (int place = 0; place < grid.shape.side(); ++place) {
      const int other = grid.shape.cell_of(unit, place);
      if (other != cell && grid.cells[other] == grid.cells[cell]) return true;
    }
  }
  return false;
}

uint64_t count_completions(AnyGrid& grid, int cell = 0) {
  if (cell == grid.shape.cell_count()) return 1;
  if (grid.cells[cell] != blank) return clashes(grid, cell) ? 0 : count_completions(grid, cell + 1);
  uint64_t count = 0;
  for (const char symbol : alphabet.substr(0, grid.shape.side())) {
    grid.cells[cell] = symbol;
    if (!clashes(grid, cell)) count += count_completions(grid, cell + 1);
  }
  grid.cells[cell] = blank;
  return count;
}

TEST(SudokuSizes, CanonicalTextTellsEveryShape) {
  for (const Shape shape : shapes_up_to(max_side)) {
    const std::string instance = AnyGrid(shape).instance();
    EXPECT_EQ(shape_of(instance), shape);
    EXPECT_EQ(is_classic(instance), shape == classic_shape);
    EXPECT_EQ(puzzle().witness_size(instance), shape.cell_count());
  }
  EXPECT_EQ(AnyGrid(Shape{2, 3}).instance(), repeated(".", 36));
  EXPECT_EQ(AnyGrid(Shape{3, 2}).instance(), repeated(".", 36) + "@3x2");
}

TEST(SudokuSizes, TheCheckersTakeSolutionsAndNoMutant) {
  Random random(4);
  for (const Shape shape : shapes_up_to(max_side)) {
    SCOPED_TRACE(box_name(shape));
    const std::string empty = AnyGrid(shape).instance();
    const AnyGrid solution = random_solution(shape, random);
    ASSERT_TRUE(is_solution(solution.instance(), solution.cells));
    ASSERT_FALSE(describe_fault(solution.instance(), solution.cells));
    const auto expect_fault = [&](const std::string& instance, const std::string& witness) {
      EXPECT_FALSE(is_solution(instance, witness));
      EXPECT_TRUE(describe_fault(instance, witness));
    };
    const int cell = random.between(0, shape.cell_count() - 1);
    for (const char stray :
         {blank, '\xFF', shape.side() < max_side ? symbol_of(shape.side()) : 'z'}) {
      expect_fault(empty, std::string(solution.cells).replace(cell, 1, 1, stray));
    }
    // Within a box, a swap along a row breaks only columns, and one along a column only rows.
    for (const int neighbour : {1, shape.side()}) {
      std::string swapped = solution.cells;
      std::swap(swapped[0], swapped[neighbour]);
      expect_fault(empty, swapped);
    }
    std::string latin_square;
    for (int at = 0; at < shape.cell_count(); ++at) {
      latin_square += symbol_of((shape.row_of(at) + shape.column_of(at)) % shape.side());
    }
    expect_fault(empty, latin_square);
    expect_fault(std::string(empty).replace(cell, 1, solution.cells[cell] == '1' ? "2" : "1"),
                 solution.cells);
  }
}

TEST(SudokuSizes, AFaultIsNamedAndDrawn) {
  const std::string empty = AnyGrid(Shape{4, 3}).instance();
  const std::string witness = patterned_solution({4, 3}).cells.replace(13, 1, "D");
  EXPECT_EQ(puzzle().find_fault(empty, witness),
            "row 2, column 2 holds 'D', not a symbol from 1 to C");
  const BoardLayout layout = puzzle().lay_out(empty, witness);
  EXPECT_EQ(layout.stride, 12);
  EXPECT_EQ(layout.box_side, 3);
  EXPECT_EQ(layout.box_height, 4);
  EXPECT_THAT(layout.offending, testing::ElementsAre(13));
}

TEST(SudokuSizes, TheOracleAgreesWithBruteForceAndIsomorphsKeepTheCount) {
  EXPECT_EQ(puzzle().count_by_oracle(repeated(".", 16), 1000), 288);
  Random random(5);
  std::string isomorph;
  for (const Shape shape : shapes_up_to(15)) {
    const Recipe recipe = shaped_recipe("small", shape);
    for (uint64_t index = 0; index < 9; ++index) {
      const auto [instance, proved] = recipe.generate(index);
      AnyGrid grid(instance);
      const uint64_t count = count_completions(grid);
      EXPECT_TRUE(Bounds::exactly(count).within(proved)) << instance;
      EXPECT_EQ(puzzle().count_by_oracle(instance, 1'000'000), count) << instance;
      puzzle().shuffle(instance, random, isomorph);
      EXPECT_EQ(shape_of(isomorph), shape);
      EXPECT_EQ(puzzle().count_by_oracle(isomorph, 1'000'000), count) << isomorph;
    }
  }
}

TEST(SudokuSizes, FamiliesKeepTheirPromises) {
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {2, 4}, {3, 4}}) {
    SCOPED_TRACE(box_name(shape));
    const auto search_first = [&](std::string_view family) {
      return search(AnyGrid(shaped_recipe(family, shape).generate(0).instance), {.limit = 2});
    };
    EXPECT_EQ(search_first("easy").guesses, 0);
    EXPECT_EQ(search_first("unique").count, 1);
    EXPECT_EQ(search_first("multi-solution").count, 2);
    EXPECT_EQ(search_first("unsolvable").count, 0);
    AnyGrid minimal(shaped_recipe("minimal", shape).generate(0).instance);
    EXPECT_EQ(search(minimal, {.limit = 2}).count, 1);
    for (char& cell : minimal.cells) {
      if (cell == blank) continue;
      const char given = std::exchange(cell, blank);
      EXPECT_EQ(search(minimal, {.limit = 2}).count, 2);
      cell = given;
    }
  }
}

TEST(SudokuSizes, RandomHasItsShareOfGivens) {
  Recipe recipe = recipe_of("random");
  recipe.settings.set("size", "60");
  recipe.settings.set("givens", "42.5");
  EXPECT_EQ(count_givens(AnyGrid(recipe.generate(0).instance)), 1530);
}

TEST(SudokuSizes, ImpossibleSettingsAreRefused) {
  using Settings = std::vector<std::pair<const char*, const char*>>;
  const auto expect_refusal = [](const char* family, const Settings& settings, const char* why) {
    Recipe recipe = recipe_of(family);
    for (const auto& [name, value] : settings) recipe.settings.set(name, value);
    EXPECT_THAT([&] { recipe.generate(0); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(why)));
  };
  expect_refusal("random", {{"size", "7"}}, "7 is prime");
  expect_refusal("random", {{"box", "3x2"}, {"size", "12"}}, "do not make a grid of size 12");
  expect_refusal("random", {{"box", "8x8"}}, "at most 60");
  expect_refusal("minimal", {{"size", "25"}}, "above 16x16");
  expect_refusal("easy", {{"clues", "23"}}, "from 24 to 81");
  expect_refusal("easy", {{"size", "16"}, {"clues", "70"}}, "ask for more");
}

// A stored run knows its corpus by these values.
TEST(SudokuSizes, TheUsualShapeAddsNothingToARecipe) {
  EXPECT_THAT(recipe_of("easy").settings.values(),
              testing::ElementsAre(testing::Pair("clues", 36)));
}

TEST(SudokuSizes, TheEasiestGridAndSimplerOnesKeepTheShape) {
  for (const Shape shape : {Shape{2, 2}, {5, 2}, {4, 4}}) {
    std::string instance = puzzle().easiest_like(AnyGrid(shape).instance());
    EXPECT_EQ(count_givens(AnyGrid(instance)), shape.cell_count() - 1);
    EXPECT_EQ(puzzle().count_by_oracle(instance, 2), 1);
    while (const std::optional<std::string> simpler = puzzle().simpler(instance, 0)) {
      instance = *simpler;
    }
    EXPECT_EQ(instance, AnyGrid(shape).instance());
  }
}

}  // namespace
}  // namespace puzzlebench::sudoku

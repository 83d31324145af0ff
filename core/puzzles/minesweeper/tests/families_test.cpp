#include <gmock/gmock.h>

#include <set>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/minesweeper/referee/draft.hpp"
#include "core/puzzles/minesweeper/tests/boards.hpp"

namespace puzzlebench::minesweeper {
namespace {

void expect_valid_and_as_promised(const Generated& generated) {
  SCOPED_TRACE(generated.instance);
  EXPECT_EQ(read_all(generated.instance, puzzle().make_parser()).text(), generated.instance);
  const uint64_t count = puzzle().count_by_oracle(generated.instance, Bounds::unbounded).value();
  EXPECT_TRUE(Bounds::of_count(count, Bounds::unbounded).within(generated.solutions));
}

TEST(MinesweeperFamilies, ExtremeOptionsGiveABoardOrAMessage) {
  for (const Family& family : puzzle().families()) {
    if (family.options.empty()) continue;
    for (const int corner : {0, 1, 2, 3}) {
      Recipe recipe(family, 1);
      recipe.settings.set("size", "3x3");
      recipe.settings.set("density", corner % 2 == 0 ? "0" : "1");
      if (recipe.settings.values().contains("reveal")) {
        recipe.settings.set("reveal", corner < 2 ? "0" : "1");
      }
      try {
        expect_valid_and_as_promised(recipe.generate(corner));
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("change the size, density or reveal"));
      }
    }
  }
}

TEST(MinesweeperFamilies, AnExpertGameIsStuckAndItsFlagsAreCertain) {
  const std::string plain = generate("expert", 0).instance;
  const std::string flagged = generate("expert", 0, {{"flags", "true"}}).instance;
  EXPECT_TRUE(plain.starts_with("30 16 99\n"));
  EXPECT_EQ(count_of(plain, mine), 0);
  EXPECT_GT(count_of(flagged, mine), 0);
  const Analysis& analysis = *puzzle().analysis("probabilities");
  EXPECT_EQ(analysis.by_oracle(plain).value(), analysis.by_oracle(flagged).value());
  Draft draft{Board(flagged)};
  EXPECT_TRUE(deduce(draft));
  EXPECT_EQ(draft.instance(), flagged);
}

TEST(MinesweeperFamilies, AnyCountDropsOnlyTheTotal) {
  const std::string with_total = generate("scatter", 0).instance;
  EXPECT_EQ(generate("scatter", 0, {{"any-count", "true"}}).instance,
            "50 50 0\n" + std::string(Board(with_total).rows));
}

TEST(MinesweeperFamilies, TightTotalsAreOnTheBrink) {
  for (uint64_t index = 0; index < 8; ++index) {
    const std::string instance = generate("tight", index, {{"size", "12x12"}}).instance;
    Draft moved{Board(instance)};
    moved.mines += index % 4 == 1 || index % 4 == 2 ? 1 : -1;
    EXPECT_EQ(puzzle().count_by_oracle(moved.instance(), 1), index % 2) << instance;
  }
}

TEST(MinesweeperFamilies, TheOneClueRulesMissABrokenClue) {
  std::set<uint64_t> counts;
  for (uint64_t index = 0; index < 30; ++index) {
    const std::string instance = generate("broken", index, {{"size", "10x10"}}).instance;
    Draft draft{Board(instance)};
    EXPECT_TRUE(deduce(draft)) << instance;
    counts.insert(puzzle().count_by_oracle(instance, 1).value());
  }
  EXPECT_THAT(counts, testing::ElementsAre(0, 1));
}

TEST(MinesweeperFamilies, SmallBoardsAreOfEveryKind) {
  std::set<std::pair<bool, uint64_t>> kinds;
  for (uint64_t index = 0; index < 200; ++index) {
    const Generated generated = generate("small", index);
    EXPECT_LE(count_of(generated.instance, covered), 25);
    kinds.emplace(Board(generated.instance).has_total(),
                  std::min<uint64_t>(generated.solutions.least, 2));
  }
  EXPECT_EQ(kinds.size(), 6);
}

TEST(MinesweeperShuffle, GivesAllEightSymmetriesAndKeepsTheCount) {
  const std::string instance = "4 2 3\n1...\n..2*\n";
  Random random(1);
  std::set<std::string> seen;
  std::string out;
  for (int round = 0; round < 100; ++round) {
    puzzle().shuffle(instance, random, out);
    expect_valid_and_as_promised({out, Bounds::exactly(*puzzle().count_by_oracle(instance, 100))});
    seen.insert(out);
  }
  EXPECT_EQ(seen.size(), 8);
}

}  // namespace
}  // namespace puzzlebench::minesweeper

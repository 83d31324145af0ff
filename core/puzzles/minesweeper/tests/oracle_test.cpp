#include <gmock/gmock.h>

#include <sstream>

#include "core/puzzles/minesweeper/referee/oracle.hpp"
#include "core/puzzles/minesweeper/tests/boards.hpp"

namespace puzzlebench::minesweeper {
namespace {

std::vector<std::string> all_placements(const Board& board) {
  std::vector<std::string> placements = all_fillings(board);
  std::erase_if(placements,
                [&](const std::string& one) { return !obeys_clues_and_total(board, one); });
  return placements;
}

void expect_chances_of(const std::vector<std::string>& placements, const std::string& result) {
  std::istringstream words(result);
  std::string word;
  size_t count = 0;
  words >> word >> count;
  EXPECT_EQ(count, placements.size());
  for (size_t position = 0; position < placements[0].size(); ++position) {
    if (placements[0][position] == '\n') continue;
    const size_t as_mine =
        std::ranges::count(placements, mine, [&](auto& one) { return one[position]; });
    words >> word;
    EXPECT_NEAR(std::stod(word), static_cast<double>(as_mine) / static_cast<double>(count), 1e-10);
    EXPECT_EQ(word == "0" || word == "1", as_mine == 0 || as_mine == count);
  }
}

TEST(MinesweeperOracle, AgreesWithTryingEveryFilling) {
  for (const std::string& instance : enumerable_boards()) {
    SCOPED_TRACE(instance);
    const Board board(instance);
    const std::vector<std::string> placements = all_placements(board);
    EXPECT_EQ(puzzle().count_by_oracle(instance, 1000), placements.size());
    EXPECT_EQ(puzzle().count_by_oracle(instance, 2), std::min<size_t>(placements.size(), 2));
    auto found = find_placement(Draft(board));
    ASSERT_EQ(found.has_value(), !placements.empty());
    if (!found) continue;
    std::ranges::replace_if(
        found->rows, [](char cell) { return cell != mine && cell != '\n'; }, safe);
    EXPECT_THAT(placements, testing::Contains(found->rows));
    expect_chances_of(placements, exact_probabilities(board).value());
  }
}

TEST(MinesweeperOracle, FindsTheRangeOfTotals) {
  for (const std::string& instance : enumerable_boards()) {
    Board board(instance);
    board.mines = 0;
    std::vector<size_t> totals;
    for (const std::string& placement : all_placements(board)) {
      totals.push_back(count_of(placement, mine));
    }
    const auto range = find_total_range(Draft(board));
    ASSERT_EQ(range.has_value(), !totals.empty()) << instance;
    if (!range) continue;
    EXPECT_EQ(range->least, std::ranges::min(totals)) << instance;
    EXPECT_EQ(range->most, std::ranges::max(totals)) << instance;
  }
}

TEST(MinesweeperOracle, SeesAGapBetweenTotals) {
  const auto count = [](const std::string& total) {
    return puzzle().count_by_oracle("4 4 " + total + "\n.22.\n...1\n.32.\n11..\n", 1);
  };
  EXPECT_EQ(count("3"), 1);
  EXPECT_EQ(count("4"), 0);
  EXPECT_EQ(count("5"), 1);
}

TEST(MinesweeperOracle, CountsUpToAndBeyond64Bits) {
  const auto line = [](size_t cells, size_t mines) {
    Draft draft(cells, 1);
    draft.mines = mines;
    return draft.instance();
  };
  EXPECT_EQ(puzzle().count_by_oracle(line(63, 0), Bounds::unbounded), uint64_t{1} << 63);
  EXPECT_EQ(puzzle().count_by_oracle(line(64, 0), Bounds::unbounded), Bounds::unbounded);
  EXPECT_EQ(puzzle().count_by_oracle(line(67, 33), Bounds::unbounded), 14226520737620288370U);
  EXPECT_EQ(puzzle().count_by_oracle(line(1000, 500), Bounds::unbounded), Bounds::unbounded);
  EXPECT_THAT(exact_probabilities(Board(line(100, 50))).value(),
              testing::StartsWith("solutions 100891344545564193334812497256\n0.5 0.5 "));
}

TEST(MinesweeperOracle, GivesUpOnAWideBoard) {
  EXPECT_EQ(puzzle().count_by_oracle(generate("lattice", 0).instance, 2), std::nullopt);
}

}  // namespace
}  // namespace puzzlebench::minesweeper

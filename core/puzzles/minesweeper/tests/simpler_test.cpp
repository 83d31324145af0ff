#include <gmock/gmock.h>

#include <functional>
#include <tuple>

#include "core/puzzles/minesweeper/tests/boards.hpp"

namespace puzzlebench::minesweeper {
namespace {

using Symptom = std::function<bool(const std::string&)>;

std::string shrunk(std::string instance, const Symptom& shows) {
  for (uint64_t step = 0; const auto next = puzzle().simpler(instance, step++);) {
    if (!shows(*next)) continue;
    instance = *next;
    step = 0;
  }
  return instance;
}

bool is_solvable(const std::string& instance) { return puzzle().count_by_oracle(instance, 1) == 1; }

TEST(MinesweeperSimpler, EveryStepIsStrictlySimpler) {
  const auto rank = [](const Board& board) {
    return std::tuple(board.cells(), board.mines, board.cells() - count_of(board.rows, covered));
  };
  for (uint64_t index = 0; index < 30; ++index) {
    const std::string instance = generate(index % 5 == 0 ? "edge" : "small", index).instance;
    for (uint64_t step = 0; const auto next = puzzle().simpler(instance, step); ++step) {
      ASSERT_LT(rank(Board(*next)), rank(Board(instance))) << instance << *next;
    }
  }
  EXPECT_EQ(puzzle().simpler("1 1 0\n.\n", 0), std::nullopt);
}

TEST(MinesweeperSimpler, CutsKeepABoardSolvable) {
  for (uint64_t index = 0; index < 10; ++index) {
    const std::string instance = generate("scatter", index, {{"size", "7x6"}}).instance;
    for (uint64_t step = 0;; ++step) {
      const std::string next = puzzle().simpler(instance, step).value();
      if (Board(next).cells() == Board(instance).cells()) break;
      EXPECT_TRUE(is_solvable(next)) << instance << next;
    }
  }
}

TEST(MinesweeperSimpler, ShrinksAnExpertBoardAroundAClue) {
  const Symptom shows = [](const std::string& instance) {
    const Board board(instance);
    return board.has_total() && count_of(board.rows, '4') > 0 && is_solvable(instance);
  };
  for (uint64_t index = 0; index < 3; ++index) {
    const std::string instance = generate("expert", index).instance;
    ASSERT_TRUE(shows(instance));
    EXPECT_LE(Board(shrunk(instance, shows)).cells(), 9);
  }
}

TEST(MinesweeperSimpler, ShrinksABoardThatFailsByItsTotalAlone) {
  const Symptom shows = [](const std::string& instance) {
    const Board board(instance);
    const std::string size = std::to_string(board.width) + " " + std::to_string(board.height);
    return !is_solvable(instance) && is_solvable(size + " 0\n" + std::string(board.rows));
  };
  const std::string instance = generate("tight", 1, {{"size", "30x16"}}).instance;
  ASSERT_TRUE(shows(instance));
  EXPECT_LE(Board(shrunk(instance, shows)).cells(), 9);
}

}  // namespace
}  // namespace puzzlebench::minesweeper

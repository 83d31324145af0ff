#include <gmock/gmock.h>

#include "core/puzzles/minesweeper/referee/planting.hpp"
#include "core/puzzles/minesweeper/tests/boards.hpp"

namespace puzzlebench::minesweeper {
namespace {

TEST(MinesweeperChecker, NamesTheFaultAndItsPlace) {
  const auto fault = [](std::string_view witness) {
    return puzzle().find_fault("4 2 2\n1...\n...*\n", witness).value_or("none");
  };
  EXPECT_EQ(fault(".*..\n...*\n"), "none");
  EXPECT_EQ(fault("*...\n...*\n"), "row 1, column 1 has a mine on a clue");
  EXPECT_EQ(fault(".**.\n....\n"), "row 2, column 4 lacks its known mine");
  EXPECT_EQ(fault("1*..\n...*\n"), "row 1, column 1 is '1', not '*' or '.'");
  EXPECT_EQ(fault(".*......*\n"), "row 1 does not end after column 4");
  EXPECT_EQ(fault("..*.\n...*\n"),
            "the clue at row 1, column 1 is 1, but the mines around it number 0");
  EXPECT_EQ(fault(".**.\n...*\n"), "the mines number 3, but the total is 2");
}

TEST(MinesweeperChecker, AcceptsExactlyTheFillingsThatObeyTheRules) {
  for (const std::string& instance : enumerable_boards()) {
    const Board board(instance);
    for (const std::string& witness : all_fillings(board)) {
      ASSERT_EQ(!puzzle().find_fault(instance, witness), obeys_clues_and_total(board, witness))
          << instance << witness;
    }
  }
}

TEST(MinesweeperChecker, RejectsEveryOtherByteAtEveryPlace) {
  const std::string right = ".*.\n..*\n";
  for (size_t position = 0; position < right.size(); ++position) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string witness = right;
      witness[position] = static_cast<char>(byte);
      EXPECT_EQ(puzzle().find_fault("3 2 2\n1..\n..*\n", witness).has_value(), witness != right);
    }
  }
}

TEST(MinesweeperChecker, SeesEveryFlippedCellAcrossItsBlocks) {
  Random random(1);
  for (const auto& [width, height] : {std::pair{1, 300}, {500, 1}, {30, 16}, {239, 3}, {240, 3}}) {
    Draft truth(width, height);
    plant(truth, 0.4, random);
    Draft draft = reveal_at_random(truth, 0.5, random);
    ASSERT_EQ(puzzle().find_fault(draft.instance(), truth.rows), std::nullopt);
    draft.mines = 0;
    const std::string instance = draft.instance();
    const Board board(instance);
    for (size_t position = 0; position < board.rows.size(); ++position) {
      if (board.rows[position] != covered) continue;
      bool beside_clue = false;
      draft.for_each_neighbour(position,
                               [&](size_t near) { beside_clue |= is_clue(board.rows[near]); });
      std::string witness = truth.rows;
      witness[position] = witness[position] == mine ? safe : mine;
      ASSERT_EQ(puzzle().find_fault(instance, witness).has_value(), beside_clue)
          << instance << witness;
    }
  }
}

}  // namespace
}  // namespace puzzlebench::minesweeper

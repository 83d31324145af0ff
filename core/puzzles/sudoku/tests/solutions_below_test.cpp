#include "core/base/files.hpp"
#include "core/base/spawn.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/tests/reading.hpp"

namespace puzzlebench::sudoku {
namespace {

struct Solved {
  std::string puzzle, solution;
};

Solved solved_grid(uint64_t seed) {
  Random random(100 + seed);
  AnyGrid grid = random_solution(classic_shape, random);
  const std::string solution = grid.cells;
  keep_random_givens(grid, 30, random);
  return {grid.cells, solution};
}

TEST(SolutionBelow, BelongsToItsPuzzleWhereverAListEnds) {
  const std::string line = repeated("?", cell_count) + "\n";
  const std::string rows = repeated("?????????\n", side);
  const std::vector<std::string> layouts{line + line,
                                         line + "\n" + line + "\n",
                                         "Puzzle: " + line + "Solution: " + line,
                                         "Puzzle\n" + rows + "\nSolution\n" + rows + "Time: 1 ms\n",
                                         rows + rows,
                                         rows + line};
  for (const std::string& layout : layouts) {
    std::string text;
    for (int i = 0; i < 12; ++i)
      text += laid_out(layout, solved_grid(i).puzzle + solved_grid(i).solution);
    for (const ListLimits limits : {ListLimits{1, 9999}, {5, 9999}, {99, 200}, {99, 9999}}) {
      InstanceReader reader(InputFile::of_text(text, "text"), puzzle().make_parser());
      uint64_t count = 0;
      for (InstanceList list; reader.read(list, limits);) {
        EXPECT_LE(list.size(), limits.instances);
        for (size_t i = 0; i < list.size(); ++i, ++count) {
          EXPECT_EQ(list[i], solved_grid(count).puzzle);
          EXPECT_EQ(list.stated_solution(i), solved_grid(count).solution) << layout;
        }
      }
      EXPECT_EQ(count, 12) << layout;
    }
  }
}

TEST(SolutionBelow, IsNotWaitedForOnAPipe) {
  Pipe pipe = Pipe::open();
  InstanceReader reader({std::move(pipe.read_end), "pipe"}, puzzle().make_parser());
  InstanceList list;
  std::string solution_above;
  for (int i = 0; i < 5; ++i) {
    write_all(pipe.write_end.get(), solution_above + solved_grid(i).puzzle + "\n", "pipe");
    ASSERT_TRUE(reader.read(list, {10, 9999}));
    EXPECT_EQ(list.text(), solved_grid(i).puzzle);
    solution_above = solved_grid(i).solution + "\n";
  }
}

TEST(SolutionBelow, IsFoundAfterALongRunOfPuzzles) {
  const InstanceList list =
      read_text(repeated(solved_grid(1).puzzle + "\n", 50) + sample() + "\n" + sample_solution());
  ASSERT_EQ(list.size(), 51);
  EXPECT_EQ(list.stated_solution(50), sample_solution());
}

TEST(SolutionBelow, MayHaveASlipForARunToReport) {
  const auto [puzzle, solution] = solved_grid(1);
  std::string slipped = solution;
  char& given = slipped[puzzle.find_first_not_of(blank)];
  given = given == '1' ? '2' : '1';
  const InstanceList list = read_text(puzzle + "\n" + slipped);
  ASSERT_EQ(list.size(), 1);
  EXPECT_EQ(list.stated_solution(0), slipped);
}

TEST(SolutionBelow, IsNotAFullGridThatStandsForItself) {
  const std::string full = sample_solution() + "\n";
  for (const std::string& above :
       {std::string(cell_count, blank), sample_solution(), solved_grid(1).puzzle,
        sample_solution().replace(3, 78, 78, blank), sample() + "," + sample_solution()}) {
    EXPECT_EQ(read_text(above + "\n" += full).size(), 2) << above;
  }
}

TEST(SolutionBelow, MayBeShownAgainInAnotherLayout) {
  const std::string rows = laid_out(repeated("?????????\n", side), sample_solution());
  for (const char between : {'\n', ','}) {
    const std::string text = sample() + between + sample_solution() + "\n" + rows;
    EXPECT_EQ(read_text(repeated(text, 4)).text(), repeated(sample(), 4));
  }
}

TEST(SolutionBelow, NeverPassesForAPuzzleInAnotherOrder) {
  std::string puzzles, solutions, each_above;
  for (int i = 0; i < 5; ++i) {
    puzzles += solved_grid(i).puzzle + "\n";
    solutions += solved_grid(i).solution + "\n";
    each_above += solved_grid(i).solution + "\n" + solved_grid(i).puzzle + "\n";
  }
  EXPECT_EQ(read_text(puzzles + "Solutions\n" + solutions).text(), replaced(puzzles, "\n", ""));
  expect_refusal(puzzles + solutions, 7, "not that of the puzzle above");
  EXPECT_EQ(read_text(puzzles + "ANSWER KEY\nPuzzle 1\n" + solutions).size(), 5);
  expect_refusal(solutions + puzzles, 7, "not that of the puzzle above");
  expect_refusal("Solution\n" + sample_solution() + "\n" + sample(), 3, "not that of the puzzle");
  expect_refusal(each_above, 4, "not that of the puzzle above");
  expect_refusal(puzzles + "Solution\n" + sample_solution(), 7, "not that of the puzzle above");
}

TEST(SolutionBelow, AListInAnotherOrderIsRefused) {
  std::string puzzles;
  std::string solutions;
  for (int i = 0; i < 7; ++i) {
    puzzles += solved_grid(i).puzzle + "\n";
    solutions += solved_grid((i + 4) % 7).solution + "\n";
  }
  expect_refusal(puzzles + solutions, 12, "not that of the puzzle above");
  expect_refusal(solutions + puzzles, 13, "not that of the puzzle above");
}

TEST(SolutionBelow, IsNotSeenInTestCasesThatAreMadeFromOneGrid) {
  const std::string solved = sample_solution();
  std::string swapped = solved;
  std::swap(swapped[0], swapped[1]);
  const std::string text = solved + "\n" + swapped + "\n." + solved.substr(1) + "\n" + sample();
  EXPECT_EQ(read_text(text).size(), 4);
}

TEST(SolutionBelow, ARecordThatHasLostItsStartIsRefused) {
  const std::string record = sample() + "," + sample_solution() + "\n";
  for (size_t lost = 1; lost <= cell_count; ++lost)
    expect_refusal(repeated(record, 3).substr(lost), 1, "");
}

}  // namespace
}  // namespace puzzlebench::sudoku

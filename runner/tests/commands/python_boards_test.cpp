// Python solvers as people write them: functions on a list of rows.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

class PythonBoards : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    // A solver in Python would take long over the hard grids that `init` tries.
    write("quick.py", fmt::format(R"(
from subprocess import PIPE, Popen
solver = Popen(["{}", "solve", "sudoku", "-j1"], stdin=PIPE, stdout=PIPE, text=True)
def solve(text):
    print(text, file=solver.stdin, flush=True)
    answer = solver.stdout.readline().strip()
    return None if answer == "0" else answer
)",
                                  program));
    write("boards.py", R"(
import quick
def fill(board, blank=0, kind=int):
    assert all(cell == blank or type(cell) is kind for row in board for cell in row)
    text = quick.solve("".join("." if c == blank else str(c) for row in board for c in row))
    for i, digit in enumerate(text or ""):
        board[i // 9][i % 9] = kind(digit)
    return bool(text)
def copied(board):
    rows = [row[:] for row in board]
    return rows if fill(rows, -1) else None
def quiet(board):
    fill(board, None)
def boasts(board):
    return True
def each(board):
    for a, b in (1, 2), (2, 1):
        board[0][:2], board[2][:2] = (a, b), (b, a)
        yield board
)");
    // The last two have no solution, and one of them has no blank.
    write("puzzles.txt", generate("sudoku", "easy", 2) + "11" + std::string(79, '.') + '\n' +
                             std::string(81, '1'));
  }

  static Finished run(const std::string& keys, const std::string& corpus = "puzzle: sudoku") {
    write("m.yaml",
          fmt::format("strategies: {{mine: {{{}}}}}\n"
                      "corpora: [{{name: c, files: puzzles.txt, strategies: [mine], {}}}]",
                      keys, corpus));
    return shell("rm -rf run; $P run m.yaml --verdicts-only --out run");
  }
};

TEST_F(PythonBoards, AFunctionMayReturnItsBoardOrFillItIn) {
  for (const char* keys : {"python: boards.py:fill, input: {layout: lists, blank: 0}",
                           "python: boards.py:copied, input: {layout: lists, blank: -1}"}) {
    const Finished finished = run(keys);
    EXPECT_EQ(finished.status, 0) << keys << finished;
  }
  // It leaves the full grid as it was, which is to call that solved.
  run("python: boards.py:quiet, input: {layout: lists, blank: None, in_place: true}");
  EXPECT_EQ(failures_of(json_report("run")), Words{"mine 4 wrong"});
  run("python: boards.py:quiet, input: {layout: lists, blank: None}");
  EXPECT_EQ(failures_of(json_report("run")), (Words{"mine 1 wrong", "mine 2 wrong"}));
  EXPECT_EQ(run("python: boards.py:boasts, input: {layout: lists, blank: 0}").status, 1);
}

TEST_F(PythonBoards, AGeneratorMayYieldOneBoardAgainAndAgain) {
  write("puzzles.txt", "..343412..434321\n");
  const Finished counted = run("python: boards.py:each, input: {layout: lists, blank: 0}",
                               "puzzle: sudoku, task: count");
  EXPECT_EQ(counted.status, 0) << counted;
}

TEST_F(PythonBoards, KeysThatDoNotFitAreRefused) {
  for (const auto& [keys, message] :
       {std::pair("command: cat, input: {layout: lists}", "are for a `python` function"),
        {"python: boards.py:fill, input: {in_place: true}", "in_place needs the layout"},
        {"python: boards.py:fill, input: {layout: lists, title: a}", "has no title"}}) {
    const Finished refused = run(keys);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, testing::HasSubstr(message));
  }
}

TEST_F(PythonBoards, InitFindsTheFunctionOfAFileAndWhatItTakes) {
  write("mine.py", R"(
import boards
class Solution:
    def solveSudoku(self, board):
        assert not hasattr(self, "is_used")
        self.is_used = True
        boards.fill(board, ".", str)
)");
  const Finished init = puzzlebench({"init", "sudoku", "mine.py"});
  EXPECT_THAT(init.out, testing::AllOf(testing::HasSubstr("python: mine.py:Solution.solveSudoku"),
                                       testing::HasSubstr("in_place: true, layout: lists")))
      << init;
  write("fitted.yaml", init.out);
  const Finished checked = shell("$P run fitted.yaml --corpus unsolvable --verdicts-only");
  EXPECT_EQ(checked.status, 0) << checked << init;
}

TEST_F(PythonBoards, InitShowsHowAFunctionFailsOnABoard) {
  write("mine.py", "def solve(board):\n    return board[0][1] + forgotten\n");
  const Finished init = puzzlebench({"init", "sudoku", "mine.py:solve"});
  EXPECT_EQ(init.status, 1);
  EXPECT_THAT(init.err, testing::HasSubstr("name 'forgotten' is not defined"));
}

}  // namespace
}  // namespace puzzlebench

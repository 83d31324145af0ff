#include "core/answers/answer_reader.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "core/answers/numbers_in_words.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

const Puzzle& puzzle_named(std::string_view name) {
  return **std::ranges::find(all_puzzles(), name,
                             [](const Puzzle* one) { return one->facts().name; });
}

struct Transcript {
  std::string puzzle = "sudoku", task = "solve";
  Wording wording;

  // Each answer as "right", "false", its count, "gave up" or "unreadable"; then "extra", if so.
  Texts read(const Texts& instances, const std::string& output) const {
    const Puzzle& rules = puzzle_named(puzzle);
    AnswerReader reader(rules, task, 100, wording);
    for (const std::string& instance : instances) reader.await(instance);
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
      line.erase(line.find_last_not_of(' ') + 1);
      reader.take_line(line.erase(0, line.find_first_not_of(' ')));
    }
    reader.finish();
    Texts words;
    for (size_t i = 0; i < instances.size(); ++i) {
      const Answer& answer = reader.answer(i);
      if (answer.kind != Answer::Kind::claim) {
        words.emplace_back(answer.kind == Answer::Kind::gave_up ? "gave up" : "unreadable");
      } else if (answer.text.empty() || task != "solve") {
        words.push_back(answer.text.empty() ? std::to_string(answer.count) : answer.text);
      } else {
        words.emplace_back(rules.find_fault(instances[i], answer.text) ? "false" : "right");
      }
    }
    if (reader.extra()) words.emplace_back("extra");
    return words;
  }
};

// The same pattern with its digits shifted, so that no solution fits another puzzle.
std::string solution(int shift) {
  std::string grid;
  for (int cell = 0; cell < 81; ++cell) {
    grid += static_cast<char>('1' + (cell / 9 * 3 + cell / 27 + cell + shift) % 9);
  }
  return grid;
}

std::string puzzle(int shift) { return solution(shift).replace(0, 27, 27, '.'); }

// It keeps the givens.
std::string other_solution(int shift) {
  std::string grid = solution(shift);
  std::swap_ranges(grid.begin(), grid.begin() + 9, grid.begin() + 9);
  return grid;
}

std::string false_grid(int shift) {
  std::string grid = solution(shift);
  std::swap(grid[0], grid[1]);
  return grid;
}

const std::string unsolvable = "11" + std::string(79, '.');
const Texts three{puzzle(0), puzzle(1), puzzle(2)};

std::string boxed(const std::string& grid, const std::string& beside = "") {
  std::string text;
  for (size_t row = 0; row < 9; ++row) {
    if (row == 3 || row == 6) text += "------+-------+------\n";
    for (const std::string& one : {beside, grid}) {
      for (size_t x = 0; x < 9 && !one.empty(); ++x) {
        text += one.substr(9 * row + x, 1) + (x == 2 || x == 5 ? " | " : " ");
      }
      text += "    ";
    }
    text += '\n';
  }
  return text;
}

std::string rows(const std::string& grid, const std::string& after_each = "\n") {
  std::string text;
  for (size_t row = 0; row < 9; ++row) text += grid.substr(9 * row, 9) + after_each;
  return text;
}

std::string parted(const std::string& cells, const std::string& after_each) {
  std::string text;
  for (const char cell : cells) text += cell + after_each;
  return text;
}

using Layout = std::string (*)(const std::string& instance, const std::string& grid);
const std::vector<Layout> layouts{
    [](const auto&, const auto& grid) { return grid + '\n'; },
    [](const auto&, const auto& grid) { return rows(grid); },
    [](const auto&, const auto& grid) { return rows(grid, "\n\n"); },
    [](const auto&, const auto& grid) { return rows(grid, " ") + '\n'; },
    [](const auto&, const auto& grid) { return "1 2 3 4 5 6 7 8 9\n\n" + boxed(grid); },
    [](const auto&, const auto& grid) { return "A B C D E F G H I\n" + boxed(grid); },
    [](const auto& instance, const auto& grid) {
      return R"({"id": 7, "puzzle": [[)" + parted(instance, ", ") + R"(]], "solution": [)" +
             parted(grid, ",") + R"(], "ms": 3})" + '\n';
    },
    [](const auto&, const auto& grid) {
      return "{\n\"grid\": [\n" + parted(grid, ",\n") + "],\n\"id\": 4\n}\n";
    },
    [](const auto&, const auto& grid) { return "+" + grid + ".\nCount: 0\n"; },
    [](const auto&, const auto& grid) { return "\x1b[32m" + grid + "\x1b[0m\n"; },
    [](const auto&, const auto& grid) { return "17: " + grid + " in 0.25 ms\n123456789 ns\n"; },
    [](const auto&, const auto& grid) { return "solution=" + grid + "\nGuesses: 0\n1\n"; },
    [](const auto& instance, const auto& grid) { return instance + ":1:" + grid + '\n'; },
    [](const auto& instance, const auto& grid) { return grid + ',' + instance + '\n'; },
    [](const auto& instance, const auto& grid) { return instance + '\n' + grid + '\n'; },
    [](const auto& instance, const auto& grid) { return "Puzzle 0\n" + boxed(grid, instance); },
    [](const auto& instance, const auto& grid) {
      return rows(instance) + "\nPuzzle:\n" + boxed(instance) + "*********\nDone\n" + boxed(grid);
    }};

TEST(AnswerReader, InEveryLayoutBlamesAFalseOrMissingAnswerOnItsOwnInstance) {
  for (const Layout layout : layouts) {
    const auto say = [&](int i, const std::string& grid) { return layout(three[i], grid); };
    const std::string first = "Solver 1.0\n3\n" + say(0, solution(0));
    const std::string last = say(2, solution(2));
    SCOPED_TRACE(first);
    const auto read_around = [&](const std::string& second) {
      return Transcript().read(three, std::string(first).append(second).append(last));
    };
    EXPECT_THAT(read_around(say(1, solution(1))), ElementsAre("right", "right", "right"));
    EXPECT_THAT(read_around(say(1, false_grid(1))), ElementsAre("right", "false", "right"));
    EXPECT_THAT(read_around(say(1, solution(0))), ElementsAre("right", "false", "right"));
    EXPECT_THAT(read_around(""), ElementsAre("right", "unreadable", "right"));
    EXPECT_THAT(read_around("0\n"), ElementsAre("right", "0", "right"));
  }
}

TEST(AnswerReader, TakesEverySolutionButNoFalseGridAmongThem) {
  for (const Layout layout : layouts) {
    const auto output = [&](const Texts& middle) {
      std::string text = layout(three[0], solution(0)) + layout(three[0], other_solution(0));
      for (const std::string& grid : middle) text += layout(three[1], grid);
      return text + layout(three[2], solution(2));
    };
    SCOPED_TRACE(output({}));
    EXPECT_THAT(Transcript().read(three, output({solution(1), other_solution(1)})),
                ElementsAre("right", "right", "right"));
    for (const Texts& middle :
         {Texts{solution(1), false_grid(1)}, Texts{false_grid(1), solution(1)},
          Texts{solution(1), false_grid(1), other_solution(1)}}) {
      EXPECT_THAT(Transcript().read(three, output(middle)), ElementsAre("right", "false", "right"));
    }
  }
}

TEST(AnswerReader, AnEchoIsNoAnswerUnlessItSolvesTheInstance) {
  const Texts instances{puzzle(0), solution(1), false_grid(2), unsolvable};
  std::string echoes;
  for (const std::string& instance : instances) echoes += instance + '\n';
  EXPECT_THAT(Transcript().read(instances, echoes),
              ElementsAre("unreadable", "right", "false", "unreadable"));
  EXPECT_THAT(Transcript().read({solution(1), false_grid(2), puzzle(0)},
                                solution(1) + ',' + solution(1) + '\n' + false_grid(2) + ":0:\n" +
                                    puzzle(0) + ":2:\n"),
              ElementsAre("right", "0", "gave up"));
}

TEST(AnswerReader, ASolutionThatAlsoSolvesTheNextInstanceLosesNoOther) {
  const Texts instances{puzzle(0), std::string(81, '.'), unsolvable, puzzle(1)};
  const std::string start =
      solution(0) + '\n' + other_solution(0) + '\n' + solution(0) + '\n' + solution(5) + '\n';
  EXPECT_THAT(Transcript().read(instances, start + "0\n" + solution(1)),
              ElementsAre("right", "right", "0", "right"));
  EXPECT_THAT(Transcript().read(instances, start + "0\n0\n" + solution(1)),
              ElementsAre("right", "right", "0", "unreadable"));
}

TEST(AnswerReader, ADamagedGridSpoilsOnlyItself) {
  for (const std::string& damaged :
       {solution(1).substr(1) + '\n', solution(1) + "1\n", solution(1).replace(40, 1, "l") + '\n',
        rows(solution(1)).substr(10) + '\n', std::string("?\n")}) {
    EXPECT_THAT(Transcript().read(three, solution(0) + '\n' + damaged + solution(2)),
                ElementsAre("right", "unreadable", "right"))
        << damaged;
  }
}

TEST(AnswerReader, AnswersPastTheLastInstanceAreExtra) {
  for (const std::string& more : {solution(1), std::string("0")}) {
    EXPECT_THAT(Transcript().read({puzzle(0)}, solution(0) + '\n' + more),
                ElementsAre("right", "extra"));
  }
  EXPECT_THAT(Transcript().read({puzzle(0)}, "0\n" + solution(0)), ElementsAre("unreadable"));
}

TEST(AnswerReader, AfterNoSolutionOnlyAnUnfinishedGridMayBeShown) {
  const std::string start = "0\n" + puzzle(0) + ',';
  EXPECT_THAT(Transcript().read({puzzle(0)}, start + solution(0).replace(0, 1, ".")),
              ElementsAre("0"));
  EXPECT_THAT(Transcript().read({puzzle(0)}, start + false_grid(0)), ElementsAre("false"));
}

TEST(AnswerReader, AfterItsStatementAProgramMayShowHowFarItCame) {
  const Transcript frank{.wording = {.lines = {{"FAILED", Statement::no_solution}}}};
  EXPECT_THAT(frank.read({unsolvable, puzzle(1)},
                         "FAILED\n" + boxed(solution(0), unsolvable) + solution(1)),
              ElementsAre("0", "right"));
  EXPECT_THAT(frank.read({puzzle(0)}, "FAILED\n" + boxed(solution(0), puzzle(0))),
              ElementsAre("unreadable"));
}

TEST(AnswerReader, SilenceMeansWhatItIsSaidTo) {
  const Transcript silent{.wording = {.silence = Statement::no_solution}};
  const Texts instances{unsolvable, puzzle(0), unsolvable, unsolvable, puzzle(1), unsolvable};
  EXPECT_THAT(silent.read(instances, solution(0) + "\n\n" + unsolvable + '\n' + solution(1)),
              ElementsAre("0", "right", "0", "0", "right", "0"));
  EXPECT_THAT(silent.read({std::string(81, '.'), unsolvable, solution(1), unsolvable, puzzle(1)},
                          solution(0) + '\n' + solution(1) + '\n' + solution(1)),
              ElementsAre("right", "0", "right", "0", "right"));
  EXPECT_THAT(silent.read({puzzle(0), unsolvable, puzzle(1)}, solution(0) + '\n' + false_grid(1)),
              ElementsAre("right", "0", "false"));
  // A stale or false grid is not silence.
  for (const std::string& grid : {solution(0), false_grid(3)}) {
    EXPECT_THAT(silent.read({puzzle(0), unsolvable, puzzle(1)},
                            solution(0) + '\n' + grid + '\n' + solution(1)),
                ElementsAre("right", "false", "right"));
  }
}

TEST(AnswerReader, APatternThatMatchesEachRowSpeaksOnce) {
  const auto match = [](std::string_view line) {
    if (line.starts_with("Invalid")) return Statement::no_solution;
    return line.find('?') != std::string_view::npos ? Statement::gave_up : Statement::none;
  };
  EXPECT_THAT(Transcript({.wording = {.match = match}})
                  .read(three, boxed(std::string(81, '?'), three[0]) + "Invalid # 2\n" +
                                   boxed(solution(2), three[2])),
              ElementsAre("gave up", "0", "right"));
}

TEST(AnswerReader, CountsComeAsNumbersOrAsTheSolutionsThemselves) {
  const Transcript counter{.task = "count"};
  EXPECT_THAT(counter.read(three, "2\nTook 12 ms\n" + three[1] + ":7:" + solution(1) +
                                      "\n99999999999999999999999"),
              ElementsAre("2", "7", "18446744073709551615"));
  EXPECT_THAT(counter.read(three, solution(0) + '\n' + solution(0) + '\n' + other_solution(0) +
                                      '\n' + solution(1) + "\n0"),
              ElementsAre("2", "1", "0"));
  const std::string both = solution(0) + '\n' + other_solution(0) + '\n';
  EXPECT_THAT(counter.read({three[0]}, both + both), ElementsAre("unreadable"));
  EXPECT_THAT(counter.read(three, "Solution: 1\n" + solution(0) + "\nFound 2 solutions.\n" +
                                      three[1] + ",5\n" + three[2] + " 0"),
              ElementsAre("2", "5", "0"));
  EXPECT_THAT(counter.read(three, "1\n" + false_grid(1) + "\n-1"),
              ElementsAre("1", "unreadable", "unreadable"));
}

TEST(AnswerReader, OnlySomeLabelsMakeANumberACount) {
  for (const char* line :
       {"3", "7: 3", "7 3", "7. 3", "[7] 3", "Case #7: 3", "SOLUTIONS = 3", "3 solutions",
        "Puzzle 7: 3 solutions", "Number of solutions: 3", "3 solutions found", "3 solution(s)",
        "There are 3 solutions to the puzzle."}) {
    EXPECT_EQ(find_count(line).value_or(PrintedCount()).value, 3) << line;
  }
  for (const char* line : {"0.3", "Guesses: 3", "Puzzle 3", "No solution: 3", "Solution: 3",
                           "Solution 3", "3 of 4 solutions", "0.3 solutions", "-3", "v3", ""}) {
    EXPECT_FALSE(find_count(line)) << line;
  }
}

const Transcript mines{"minesweeper"};
TEST(AnswerReader, TellsARunningNumberFromNoSolution) {
  const std::string rest = "\n" + solution(1) + "\n2\n" + solution(2);
  EXPECT_THAT(Transcript().read(three, "0\n" + solution(0) + "\n1" + rest),
              ElementsAre("right", "right", "right"));
  EXPECT_THAT(Transcript().read(three, "0\n" + puzzle(0) + "\n" + boxed(solution(0)) + "1" + rest),
              ElementsAre("right", "right", "right"));
  EXPECT_THAT(Transcript().read(three, "0\n" + solution(0) + rest),
              ElementsAre("unreadable", "right", "right"));
  EXPECT_THAT(Transcript().read(three, "0\n1" + rest), ElementsAre("0", "right", "right"));

  const Transcript worded{.wording = {.lines = {{"none", Statement::no_solution}}}};
  EXPECT_THAT(worded.read({puzzle(0)}, "0\n" + solution(0)), ElementsAre("right"));
  EXPECT_THAT(worded.read({puzzle(0)}, "none\n" + solution(0)), ElementsAre("unreadable"));
  EXPECT_THAT(worded.read({unsolvable, puzzle(1), puzzle(2)}, "0\nnone\n1" + rest),
              ElementsAre("0", "right", "right"));
}

TEST(AnswerReader, TakesNoBareTimeForARow) {
  std::string packed, framed;
  for (int shift = 0; shift < 3; ++shift) {
    for (size_t row = 0; row < 9; ++row) packed += solution(shift).substr(9 * row, 9) + '\n';
    packed += "104857623\n";
    framed += boxed(solution(shift)) + "184857623\n";
  }
  EXPECT_THAT(Transcript().read(three, packed), ElementsAre("right", "right", "right"));
  EXPECT_THAT(Transcript().read(three, framed), ElementsAre("right", "right", "right"));
}

TEST(AnswerReader, BlamesAnUnreadableAnswerAndNotTheStatementAfterIt) {
  EXPECT_THAT(Transcript().read({puzzle(0), puzzle(1), unsolvable, unsolvable, puzzle(2)},
                                solution(0) + "\nerror\n0\n0\n" + solution(2)),
              ElementsAre("right", "unreadable", "0", "0", "right"));
}

const std::string board = "4 2 1\n1..0\n1..0\n";

TEST(AnswerReader, AMinesweeperAnswerMayKeepItsCluesAndHeader) {
  for (const char* right : {".*..\n....", "1*.0\n1..0", "4 2 1\n1..0\n1..0\n4 2 1\n1*.0\n1..0",
                            "1 x 1 0\n1 1 1 0", "1F#0\n\n1##0", "+----+\n|1B.0|\n|1..0|\n+----+",
                            "['1', '*', '.', '0']\n['1', '.', '.', '0']", "1..0  1M.0\n1..0  1SS0",
                            "......\nDone:\n.*..\n....\n\n....\n.*..\n****\n"}) {
    EXPECT_THAT(mines.read({board}, right), ElementsAre("right")) << right;
  }
  for (const char* wrong :
       {"1..0\n1..0", "1.*0\n1..0", "**.0\n1..0", "1*?0\n1..0", "1*.0\n1..0\n\n1*.0\n1*.0"}) {
    EXPECT_THAT(mines.read({board}, wrong), ElementsAre("false")) << wrong;
  }
  EXPECT_THAT(mines.read({board}, "2*.0\n1..0"), ElementsAre("unreadable"));
}

TEST(AnswerReader, BoardsNeedNoBlankLinesAndAShortOneSpoilsOnlyItself) {
  const std::string tall = "2 3 1\n1.\n11\n00\n";
  EXPECT_THAT(mines.read({board, tall, tall, board}, ".*..\n....\n.*\n..\n\n0\n....\n.*.."),
              ElementsAre("right", "unreadable", "0", "right"));
  EXPECT_THAT(mines.read({board, tall, board}, ".*..\n....\n....\n.*.."),
              testing::Contains("unreadable"));
  EXPECT_THAT(mines.read({"1 2 1\n1\n.\n", "1 1 1\n.\n"}, ".\n*\n*"),
              ElementsAre("right", "right"));
}

TEST(AnswerReader, AFalseBoardThatSolvesALaterInstanceKeepsItsPlace) {
  const std::string left = "2 1 1\n.1\n";
  const std::string right = "2 1 1\n1.\n";
  EXPECT_THAT(mines.read({left, right, left}, ".*\n.*\n*."),
              ElementsAre("false", "right", "right"));
}

TEST(AnswerReader, MarksLeaveOpenWhatAProgramLeftCovered) {
  const Transcript hinter{"minesweeper", "deduce"};
  EXPECT_THAT(hinter.read({board, board, "1 1 0\n.\n"}, ".?..\n.?..\n1??0\n1??0\n1#S0\n1#S0\n?"),
              ElementsAre(".?..\n.?..\n", ".?..\n.?..\n", "?\n"));
}

TEST(AnswerReader, AResultEndsAtABlankLineOrARemark) {
  const Transcript chances{"minesweeper", "probabilities"};
  const std::string pair = "2 1 1\n..\n";
  EXPECT_THAT(chances.read({pair, pair, pair},
                           "Hello\n" + pair + "solutions 2\n0.5 0.5\nTook 1 ms\n0\n0.5 5e-1\n\n"),
              ElementsAre("solutions 2\n0.5 0.5\n", "0", "0.5 5e-1\n"));
}

TEST(AnswerReader, AMapMayBeSpacedOrOnOneLine) {
  const Transcript roads{"roads"};
  const std::string map = "###\n##.\n";
  for (const char* right : {"##X\n##.", "##X,##.", "# # X\n# # .", "###\n##.\n\n##X\n##."}) {
    EXPECT_THAT(roads.read({map}, right), ElementsAre("right")) << right;
  }
  EXPECT_THAT(roads.read({map, "##\n##\n"}, map + "##\n##"), ElementsAre("false", "right"));
}

TEST(SudokuAnswers, AreReadInEverySizeAndAlphabet) {
  const std::string standard = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy";
  for (const auto& [height, width] :
       {std::pair<size_t, size_t>{2, 2}, {2, 3}, {3, 3}, {4, 4}, {5, 5}, {6, 10}}) {
    const size_t side = height * width;
    std::string grid;
    for (size_t cell = 0; cell < side * side; ++cell) {
      grid += standard[(cell / side * width + cell / side / height + cell + 1) % side];
    }
    const std::string instance = std::string(grid).replace(side, 2 * side, 2 * side, '.');
    std::string swapped = grid;
    std::swap(swapped[side], swapped[side + 1]);
    Texts alphabets{standard, ""};  // The second is numbers.
    if (side < 26) alphabets.emplace_back("abcdefghijklmnopqrstuvwxy");
    if (side > 9) alphabets.push_back(std::string(standard).replace(side - 1, 1, "0"));
    for (const std::string& symbols : alphabets) {
      for (const char row_end : {' ', '\n'}) {
        const auto written = [&](const std::string& cells) {
          std::string text;
          for (size_t cell = 0; cell < cells.size(); ++cell) {
            const size_t digit = standard.find(cells[cell]);
            text += cells[cell] == '.' ? "."
                    : symbols.empty()  ? std::to_string(digit + 1)
                                       : symbols.substr(digit, 1);
            if ((cell + 1) % side == 0 || symbols.empty())
              text += (cell + 1) % side == 0 ? row_end : ' ';
          }
          return text + "\nSolved in 2 ms\n";
        };
        SCOPED_TRACE(written(grid));
        EXPECT_THAT(Transcript().read({instance}, written(instance) + written(grid)),
                    ElementsAre("right"));
        EXPECT_THAT(Transcript().read({instance}, written(swapped)), ElementsAre("false"));
      }
    }
  }
}

}  // namespace
}  // namespace puzzlebench

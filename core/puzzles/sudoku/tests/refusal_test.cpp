#include "core/puzzles/sudoku/tests/reading.hpp"

namespace puzzlebench::sudoku {
namespace {

std::string sample_rows(int count, std::string_view row = "?????????\n") {
  return laid_out(repeated(row, count), repeated(sample(), 2));
}

TEST(SudokuRefusal, NamesANearPuzzleWhereverItStands) {
  const std::string good = sample() + "\n";
  const std::vector<std::pair<std::string, std::string>> faults{
      {sample().substr(1), "found 80 cells"},
      {sample() + "1", "found 82 cells"},
      {"id7 " + sample().substr(1) + " 7.2", "found 80 cells"},
      {sample().substr(1) + " 7", "groups of unequal size"},
      {sample().replace(40, 1, "l"), "cell 41 is 'l'"},
      {replaced(sample(), ".", "O"), "is 'O'"},
      {replaced(sample(), ".", "·"), "is '·'"},
      {"4.3E+78", "spreadsheet"},
      {"4,30021E+78;8,64E+80", "spreadsheet"},
      {sample() + ",8.64E+80", "spreadsheet"},
      {sample().substr(2) + "," + sample_solution(), "found 79 cells"},
      {sample() + "," + sample_solution().substr(1), "found 80 cells"},
      {sample() + " " + sample(), "second puzzle"},
  };
  for (const auto& [line, cause] : faults) {
    expect_refusal(std::string(line).append("\n").append(good), 1, cause);
    expect_refusal(std::string(good).append(line).append("\n").append(good), 2, cause);
  }
}

// Runs of bare lines are taken in bulk, across the blocks in which a file is read.
TEST(SudokuRefusal, CountsTheLinesOfALongRun) {
  const std::string zeros = replaced(sample(), ".", "0");
  const std::string runs = repeated(repeated(zeros + "\n", 999) + zeros + "\r\n", 2);
  const InstanceList read = read_text(runs);
  EXPECT_EQ(read.text(), repeated(sample(), 2000));
  EXPECT_EQ(read.line(1500), 1501);
  expect_refusal(runs + zeros + "\n" + sample().replace(80, 1, "l") + "\n", 2002, "cell 81 is 'l'");
}

TEST(SudokuRefusal, NamesTextThatStandsForNoPuzzle) {
  expect_refusal("hello\nworld\n", 1, "'hello' is not a puzzle");
  expect_refusal(sample() + "\nN/A\n" + sample(), 2, "'N/A' has a missing value");
  expect_refusal("7," + sample() + ",easy\n8,,hard\n9," + sample() + ",easy", 2,
                 "expected a puzzle");
  expect_refusal("Puzzle: " + sample() + "\nPuzzle: lost\n" + sample(), 2, "expected a puzzle");
  expect_refusal(sample() + "\n" + sample().substr(0, 25) + " was cut short\n", 2,
                 "cell 26 is 'w'");
  expect_refusal("2\n" + sample() + "\n123\n" + sample(), 3, "expected a puzzle");
  expect_refusal("Grid 1\n" + sample_rows(9) + "Grid 2\n", 11, "no puzzle follows");
  expect_refusal(sample() + "," + sample_solution() + "\n," + sample_solution(), 2, "is missing");
  for (const std::string start : {",", "NaN;", "\"\","}) {
    expect_refusal("quizzes,solutions\n" + start + sample_solution() + "\n" + sample(), 2,
                   "is missing");
  }
  for (const std::string lost : {"NaN,NaN\n", "null\n", "#N/A,#N/A\n", "#REF!\n"}) {
    expect_refusal("quizzes,solutions\n" + lost + sample(), 2, "a missing value");
  }
}

TEST(SudokuRefusal, DoesNotLetAShortGridBorrowRows) {
  for (int rows = 1; rows < side; ++rows) {
    const std::string cause = "breaks off after " + std::to_string(rows) + " row";
    for (const std::string& rest :
         {std::string(), "\n" + sample_rows(9), "Grid 2\n" + sample_rows(9),
          sample() + "\n" + sample_rows(9 - rows)}) {
      expect_refusal("Grid 1\n" + sample_rows(rows) + rest, 2, cause);
    }
  }
  expect_refusal(sample_rows(10), 10, "after 1 row;");
}

TEST(SudokuRefusal, DoesNotGuessAtASpreadsheetsRows) {
  const std::string row = "1,,3,,,,,8,\n";
  expect_refusal(repeated(row, 8) + ",,,,,,,,\n" + repeated(row, 9), 9, "a gap or a row");
  expect_refusal(",,,,,,,,\n" + repeated(row, 9), 1, "a gap or a row");
  expect_refusal("1,0,3,0,0,0,0,8,0\n1,2,3,4,5,6,7,8,\n", 2, "a cell may be missing");
  expect_refusal("NaN,0,3,0,2,0,6,0,0\n" + sample_rows(9), 1, "blanks of a grid in one way");
  expect_refusal("3020600\n1806400\n" + sample_rows(9), 2, "found 7 cells");
}

TEST(SudokuRefusal, NamesPencilMarks) {
  for (const std::string& text :
       {repeated("1.3....89", 81), repeated("| 12 5 789 | 3 46 46 | 1 29 8 |\n", 9),
        repeated(repeated("1.3....89 ", 9) + "\n", 9)}) {
    expect_refusal(text, 1, "pencil marks");
  }
}

TEST(SudokuRefusal, NamesTheFaultInXml) {
  const std::string game = "<game data='" + sample() + "'/>\n";
  expect_refusal("<opensudoku>\n" + game + "<game data='123'/>\n</opensudoku>", 3, "found 3 cells");
  expect_refusal("<opensudoku>\n<game/>\n</opensudoku>", 2, "no data");
  expect_refusal("<opensudoku>\n" + game + "</open>", 3, "malformed");
  expect_refusal("<opensudoku>\n" + game + "</opensudoku>\n" + sample(), 4, "outside");
  expect_refusal("<html>\n" + game + "</html>", 1, "only OpenSudoku");
}

TEST(SudokuRefusal, StatesItsLimits) {
  expect_refusal(repeated("ab\n", 100'001), 100'001, "no puzzle in the last 100000 lines");
  expect_refusal(std::string(70'000, '1'), 1, "limit of 65536 bytes");
  expect_refusal("<opensudoku>\n" + repeated(std::string(1 << 20, 'a') + "\n", 17), 17,
                 "larger than the limit");
}

}  // namespace
}  // namespace puzzlebench::sudoku

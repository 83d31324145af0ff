#include <gmock/gmock.h>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/minesweeper/tests/boards.hpp"
#include "core/puzzles/minesweeper/text/parser.hpp"

namespace puzzlebench::minesweeper {
namespace {

// The instances back to back, or the message that refuses the text.
std::string parsed(std::string_view text, std::string_view symbols = {}) {
  try {
    return std::string(read_all(text, make_board_parser(symbols)).text());
  } catch (const InputError& error) {
    return error.what();
  }
}

void expect_refusal(std::string_view text, int line, const std::string& cause) {
  EXPECT_THAT(parsed(text),
              testing::AllOf(testing::StartsWith("text:" + std::to_string(line) + ": "),
                             testing::HasSubstr(cause)));
}

// The instance as a person or another program might save it.
std::string retyped(std::string_view instance, Random& random) {
  const auto pick = [&](std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[random.below(choices.size())]);
  };
  const Board board(instance);
  const std::string end = pick({"\n", "\r\n", "  \n\t", "\n\n"});
  const std::string gap = pick({" ", "   ", "\t", ",", ", ", ";"});
  const std::string between = board.width == 3 ? "" : pick({"", "", " ", "\t", ","});
  std::string text = pick({"", "\n", "# 1 2 3\n"}) + pick({"", "0"}) + std::to_string(board.width) +
                     gap + std::to_string(board.height) + gap + std::to_string(board.mines) + end;
  for (size_t y = 0; y < board.height; ++y) {
    for (const char cell : board.row(y)) text += cell + between;
    text += end;
  }
  return text;
}

TEST(MinesweeperParser, RetypedBoardsComeBackCanonical) {
  Random random(1);
  for (uint64_t index = 0; index < 300; ++index) {
    const std::string first = generate("small", index).instance;
    const std::string second = generate("edge", index).instance;
    ASSERT_EQ(parsed(first + second), first + second);
    std::string text = retyped(first, random);
    text += retyped(second, random);
    ASSERT_EQ(parsed(text), first + second) << text;
  }
}

TEST(MinesweeperParser, ABoardIsDeliveredWithItsLastRow) {
  const auto parser = puzzle().make_parser();
  InstanceList out;
  parser->take_line("1 2 0", 7, out);
  parser->take_line(".", 8, out);
  EXPECT_TRUE(out.empty());
  parser->take_line("*", 9, out);
  ASSERT_EQ(out.size(), 1);
  EXPECT_EQ(out.line(0), 7);
}

TEST(MinesweeperParser, ImpossibleBoardsAreWellFormed) {
  EXPECT_EQ(parsed("2 1 99\n8*"), "2 1 99\n8*\n");
}

TEST(MinesweeperParser, RefusesBadHeaders) {
  for (const std::string header : {"level one", "4 1 -2", "4 1 2.0", "4 1 2 7", "4x1 2"}) {
    expect_refusal(header + "\n....\n", 1, "WIDTH HEIGHT MINES");
  }
  expect_refusal("4 1\n....\n", 1, "lacks MINES");
  expect_refusal("4x1\n....\n", 1, "lacks MINES");
  expect_refusal("0 1 0\n", 1, "at least 1");
  expect_refusal("1 0 0\n", 1, "at least 1");
}

TEST(MinesweeperParser, RefusesSizesPastTheLimitAtTheHeader) {
  for (const std::string size :
       {"10001 10000", "4294967296 4294967296", "99999999999999999999999 1"}) {
    expect_refusal(size + " 0\n.\n", 1, "limit of 100000000 cells");
  }
  expect_refusal("1 1 18446744073709551617\n.\n", 1, "limit of 100000000 mines");
  expect_refusal("10000 10000 0\n.\n", 2, "row 1 has 1 cell,");
}

TEST(MinesweeperParser, RefusesRowsOfTheWrongWidth) {
  EXPECT_EQ(parsed("4 2 0\n....\n..\n"),
            "text:3: row 2 has 2 cells, but the header on line 1 gives WIDTH 4");
  expect_refusal("2 4 0\n....\n....\n", 2, "WIDTH and HEIGHT look swapped");
  expect_refusal("2 4 0\n. . . .\n. . . .\n", 2, "WIDTH and HEIGHT look swapped");
}

TEST(MinesweeperParser, RefusesMissingAndExtraRows) {
  expect_refusal("1 1 0\n.\n2 3 0\n..\n..\n", 3, "the file ends after 2 of this board's 3 rows");
  expect_refusal("2 3 0\n..\n\n2 1 0\n..\n", 4, "has only 1 of its 3 rows");
  expect_refusal("2 1 0\n..\n1.\n", 3, "a row too many");
}

TEST(MinesweeperParser, NeverTakesAHeaderForASpacedRow) {
  expect_refusal("3 2 0\n. . .\n1 1 1\n.\n", 3, "if it is a row, write it without separators");
}

TEST(MinesweeperParser, NamesTheCharacterThatIsNoCell) {
  expect_refusal("4 1 0\n.9..\n", 2, "'9' in row 1 is not a cell");
  expect_refusal("4 1 0\n. . G .\n", 2, "'G' in row 1");
  expect_refusal("4 1 0\n1 ..\n", 2, "' ' in row 1");
  expect_refusal("4 1 0\n1\u2026\n", 2, "'\u2026' in row 1");
}

TEST(MinesweeperParser, ReadsOtherProgramsNotations) {
  for (const char* text : {"3x2x2\n1FH\nHHH\n", "3X2X2\n1*?\n???\n", "3 2 2\n1 F -\n- - -\n",
                           "# A title\n3 2 2\n1*#\n###\n"}) {
    EXPECT_EQ(parsed(text), "3 2 2\n1*.\n...\n") << text;
  }
  EXPECT_EQ(parsed("1 1 0\n?\n1 1 0\n.\n1x1x0\nH\n"), "1 1 0\n.\n1 1 0\n.\n1 1 0\n.\n");
  expect_refusal("2x2x0\nHH\n2x1x0\nHH\n", 3, "has only 1 of its 2 rows");
}

TEST(MinesweeperParser, BoardsWithoutHeadersEndAtABlankLine) {
  EXPECT_EQ(parsed(".1\n..\n\n\n# Another\n- - -\n1 2 1\n\n1?"),
            "2 2 0\n.1\n..\n3 2 0\n...\n121\n2 1 0\n1.\n");
  EXPECT_EQ(parsed(".1\n\n.1.\n"), "2 1 0\n.1\n3 1 0\n.1.\n");
  expect_refusal(".1.\n..\n", 2, "row 2 has 2 cells, but the first row");
  expect_refusal(".1.\n\n...\n", 3, "could be a board, or the next row");
  expect_refusal(".1.\n...\n\n3 1 1\n. . .\n", 4, "give every board a header, or none");
}

TEST(MinesweeperParser, NamesTheTrueFaultOfABoardWithoutAHeader) {
  expect_refusal("1.x.\n....\n", 1, "'x' in row 1 is not a cell");
  expect_refusal(". 9 .\n. . .\n", 1, "'9' in row 1 is not a cell");
  expect_refusal("1 2 1\n. . .\n", 1, "if it is a row, write it without separators");
  expect_refusal("1 1\n. .\n", 1, "if it is a row, write it without separators");
  expect_refusal("....\n# a remark\n....\n", 2, "a comment cannot stand within a board");
  expect_refusal("....\n....\n4 1 3\n....\n", 3, "looks like a header");
  expect_refusal("....\n. . . .\n", 1, "spaced in different ways");
}

TEST(MinesweeperParser, HashesAreCommentsOnlyInAFileWithHeaders) {
  EXPECT_EQ(parsed("####\n#1\n\n2 1 0\n1.\n##\n"), "2 1 0\n1.\n");
  EXPECT_EQ(parsed("# Two boards\n##\n#1\n\n##\n11\n"), "2 2 0\n..\n.1\n2 2 0\n..\n11\n");
  EXPECT_EQ(parsed("#1\n##"), "2 2 0\n.1\n..\n");
}

TEST(MinesweeperParser, NoRowIsDroppedAsAComment) {
  expect_refusal("#1##\n#2f#\n####\n", 2, "'f' in row 2 is not a cell");
  expect_refusal("##9#\n1221\n0000\n", 1, "'9' in row 1 is not a cell");
  expect_refusal(".1\n..\n\n# x #\n1 1 1\n", 4, "'x' in row 1 is not a cell");
  expect_refusal("2 2 1\n#1\n11\n#1\n", 4, "a row too many");
  EXPECT_EQ(parsed("#mine\n2 1 0\n#1\n#next\n"), "2 1 0\n.1\n");
}

TEST(MinesweeperParser, AClashOfNotationsIsNamedAndCanBeSettled) {
  expect_refusal("2 2 0\n.1\n1#\n", 3, "both '.' and '#'");
  expect_refusal("#1\n1.\n", 2, "--symbols '.=0 #=covered'");
  expect_refusal("H?1\n", 1, "--symbols '?=mine H=covered'");
  EXPECT_EQ(parsed("#1.\n", ".=0"), "3 1 0\n.10\n");
  EXPECT_EQ(parsed("?1.\n", "?=mine"), "3 1 0\n*1.\n");
  EXPECT_EQ(parsed("?1.x\n", "?=covered, .=covered x=mine"), "4 1 0\n.1.*\n");
  EXPECT_THAT(parsed("?1.\n", "?=covered"), testing::HasSubstr("both '?' and '.'"));
  for (const char* symbols : {"?", "?=", "?=9", "ab=mine", "?=bomb", "\u00e9=0"}) {
    EXPECT_THAT(parsed("", symbols), testing::HasSubstr("expected one character")) << symbols;
  }
  EXPECT_EQ(parsed("", "?=0 ?=mine"), "symbols: '?' has two meanings");
}

}  // namespace
}  // namespace puzzlebench::minesweeper

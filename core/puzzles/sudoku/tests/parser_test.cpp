#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/tests/reading.hpp"
#include "core/puzzles/sudoku/text/bare_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

// NOLINTBEGIN(performance-inefficient-string-concatenation): layouts read best as sums

TEST(BareLines, EachTargetJudgesEveryByteAtEveryPlace) {
  const std::string full(cell_count, '5');
  for (const SimdTarget target : supported_simd_targets()) {
    for (size_t place = 0; place < bare_line_bytes; ++place) {
      for (int byte = 0; byte < 256; ++byte) {
        std::string line = full + '\n';
        line[(place + 1) % cell_count] = '0';
        line[place] = static_cast<char>(byte);
        const bool is_bare =
            line.find_first_not_of("0123456789.") == cell_count && line.back() == '\n';
        std::string copied(size_t{2} * cell_count, '?');
        ASSERT_EQ(bare_line_copier_for(target)((line + full + '\n').data(), 2, copied.data()),
                  is_bare ? 1U : 0U)
            << line;
        std::ranges::replace(line, '0', blank);
        ASSERT_TRUE(!is_bare || copied.starts_with(line.substr(0, cell_count))) << line;
      }
    }
  }
}

std::string in_bands(std::string_view row, const std::string& rule) {
  const std::string band = repeated(row, 3);
  return band + rule + band + rule + band;
}

// Ways to write one puzzle, with '?' for each cell.
std::vector<std::string> layouts() {
  const std::string cells = repeated("?", cell_count);
  const std::string frame = "+-------+-------+-------+\n";
  return {
      cells + "\n",
      cells + " ED=7.2/1.2/1.2\n",
      cells + "\t# by hand, 2027\n",
      "0a1b2c3d4e5f " + cells + "  7.2\n",
      "set #4," + cells + ",24\n",
      R"(17;")" + cells + "\";\"1,5\"\n",
      "# 81 cells: " + sample() + "\n\n" + cells + "\n",
      repeated("????????? ", side) + "\n",
      repeated("?,", cell_count - 1) + "?\n",
      repeated("?????????\n", side),
      repeated("?????????\n\n", side),
      repeated("?,?,?,?,?,?,?,?,?\n", side),
      repeated("\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\n", side),
      repeated("?\t?\t?\t?\t?\t?\t?\t?\t?\n", side),
      repeated("???\u00A0???\u00A0??? # row\n", side),
      "[\n" + repeated("  [?, ?, ?, ?, ?, ?, ?, ?, ?],\n", side) + "]\n",
      "grid = [[?, ?, ?, ?, ?, ?, ?, ?, ?],\n" + repeated("  [?, ?, ?, ?, ?, ?, ?, ?, ?],\n", 8) +
          "]\n",
      in_bands("??? ??? ???\n", "\n"),
      in_bands("???|???|???\n", "-----------\n"),
      in_bands("│ ? ? ? │ ? ? ? │ ? ? ? │\n", "├───────┼───────┼───────┤\n"),
      frame + in_bands("| ? ? ? | ? ? ? | ? ? ? |\n", frame) + frame,
      ".---.---.---.\n" + in_bands("|???|???|???|\n", ":---+---+---:\n") + "'---'---'---'\n",
  };
}

TEST(SudokuParser, ReadsBackAnyMixOfLayouts) {
  const std::vector<std::string> forms = layouts();
  const Recipe recipe = recipe_of("edge");
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::string text = random.chance(0.3) ? "Weekly set 12\n3\n" : "";
    std::string expected;
    for (int left = 3; left > 0; --left) {
      const std::string instance = recipe.generate(random.below(1000)).instance;
      expected += instance;
      text += laid_out(forms[random.below(forms.size())],
                       replaced(instance, ".", random.chance(0.5) ? "0" : "."));
    }
    if (random.chance(0.5)) text.pop_back();
    if (random.chance(0.5)) text = "\xEF\xBB\xBF  " + replaced(text, "\n", " \r\n  ");
    SCOPED_TRACE(testing::Message() << "seed " << seed << '\n' << text);
    EXPECT_EQ(read_text(text).text(), expected);
  }
}

TEST(SudokuParser, NeverMisreadsALayoutWithACellLostAddedOrSpoilt) {
  Random random(4);
  for (const std::string& layout : layouts()) {
    for (const char* const damage : {"", "?5", "l", "-", "é"}) {
      size_t at = 0;
      do {
        at = random.below(layout.size());
      } while (layout[at] != '?');
      const std::string text = laid_out(std::string(layout).replace(at, 1, damage), sample());
      EXPECT_THROW(read_text(text), InputError) << text;
    }
  }
}

TEST(SudokuParser, SkipsTitles) {
  const std::string line = sample() + "\n";
  const std::string grid = laid_out(repeated("?????????\n", side), sample());
  for (const std::string title :
       {"Grid 01\n", "7\n", "12.\n", "[Puzzle]\n", "2027-01-02\n", "数独\n", "=== Hard, 9x9 ===\n",
        "a,b\n", "2027-01-02 10:11:12\n", "Seed: 123456789\n", "0.000123\n", "1.25s\n",
        "https://example.org/s?id=12345\n"}) {
    EXPECT_EQ(read_text(repeated(title + grid, 2)).text(), repeated(sample(), 2)) << title;
    EXPECT_EQ(read_text(title + line).text(), sample()) << title;
  }
  EXPECT_EQ(read_text("Puzzle 9\n" + line + "Puzzle 10\n" + line).size(), 2);
}

TEST(SudokuParser, NotesTheLineOnWhichEachPuzzleStarts) {
  const InstanceList list =
      read_text("# two\n" + sample() + "\n\n" + laid_out(repeated("?????????\n", side), sample()));
  ASSERT_EQ(list.size(), 2);
  EXPECT_EQ(list.line(0), 2);
  EXPECT_EQ(list.line(1), 4);
}

TEST(SudokuParser, TakesASolutionFromEitherSide) {
  const std::string zeros = replaced(sample(), ".", "0");
  for (const std::string& line :
       {zeros + "," + sample_solution(), sample_solution() + "\t" + sample(),
        "source,\"" + zeros + "\",\"" + sample_solution() + "\",18"}) {
    const InstanceList list =
        read_text(repeated("quizzes,solutions\n" + repeated(line + "\n", 2), 2));
    ASSERT_EQ(list.text(), repeated(sample(), 4)) << line;
    for (size_t index = 0; index < list.size(); ++index) {
      EXPECT_EQ(list.stated_solution(index), sample_solution());
      EXPECT_EQ(list.expectation(index).stated, Bounds{});
    }
  }
}

TEST(SudokuParser, FindsGridsAfterANameOrJoinedTogether) {
  const std::string cells = repeated("?", cell_count);
  const std::string list = "[" + repeated("?, ", cell_count - 1) + "?]";
  for (const std::string& layout :
       {"puzzle=" + cells + "\nsolution=" + cells, cells + "=>" + cells, cells + cells,
        '"' + list + "\",\"" + list + '"', "array(" + list + ")\nOutput: " + list}) {
    const std::string text = laid_out(layout + "\n", sample() + sample_solution());
    const InstanceList read = read_text(repeated(text, 4));
    ASSERT_EQ(read.text(), repeated(sample(), 4)) << layout;
    EXPECT_EQ(read.stated_solution(3), sample_solution()) << layout;
  }
  expect_refusal(sample() + sample(), 1, "found 162 cells");
  expect_refusal(sample_solution() + sample_solution(), 1, "found 162 cells");
}

std::string outcome_of(const std::string& text) try {
  const InstanceList list = read_text(text);
  std::string outcome;
  for (size_t i = 0; i < list.size(); ++i) {
    outcome.append(list[i]).append(list.stated_solution(i)) += std::to_string(list.line(i));
    outcome += std::to_string(list.expectation(i).stated.least) + '\n';
  }
  return outcome;
} catch (const InputError& error) {
  return error.what();
}

// A line of the same form as the one above takes a shortcut, unless it starts with a byte-order
// mark.
TEST(SudokuParser, ReadsALineAlikeWithAndWithoutTheShortcut) {
  const std::string cells = repeated("?", cell_count);
  const std::string_view damage = "0159.-xe+#:,\" \\{]@";
  Random random(5);
  for (const std::string& layout :
       {cells, cells + "\n" + cells, cells + "," + cells, "a17 " + cells + " 7.2 # hard",
        cells + ":1", R"({"id": 17, "puzzle": ")" + cells + R"(", "rating": 7.25, "by": "me"})",
        R"({"answer": null, "p": ")" + cells + R"(", "s": ")" + cells + "\"}"}) {
    const std::string line = laid_out(layout, sample() + sample_solution()) + "\n";
    for (int trial = 0; trial < 400; ++trial) {
      std::string changed = line;
      changed.replace(random.below(line.size()), random.below(2),
                      damage.substr(random.below(damage.size()), random.below(2)));
      const std::string above = repeated(line, 3);
      EXPECT_EQ(outcome_of(above + changed + line),
                outcome_of(above + "\xEF\xBB\xBF" + changed + line));
    }
  }
}

TEST(SudokuParser, TakesACountFromTheColonFormAlone) {
  const auto stated = [](const std::string& rest) {
    return read_text(sample() + rest).expectation(0).stated;
  };
  EXPECT_EQ(stated(":0"), Bounds::exactly(0));
  EXPECT_EQ(stated(":125"), Bounds::exactly(125));
  EXPECT_EQ(stated(":1:" + sample_solution()), Bounds::exactly(1));
  const std::string clues = std::to_string(count_givens(grid_of(sample())));
  for (const std::string& rest :
       std::vector<std::string>{" 3", ",3", ":7.2", ":3:hard", ":" + clues}) {
    EXPECT_EQ(stated(rest), Bounds{}) << rest;
  }
}

TEST(SudokuParser, ReadsEmptyFieldsAsBlanks) {
  for (const std::string& layout :
       {repeated("?,?,?,?,?,?,?,?,?\n", side), repeated("?;", cell_count - 1) + "?"}) {
    for (const std::string& grid : {sample(), sample().replace(27, side, side, blank),
                                    replaced(sample_solution(), "9", ".")}) {
      EXPECT_EQ(read_text(replaced(laid_out(layout, grid), ".", "")).text(), grid);
    }
  }
}

TEST(SudokuParser, ReadsOtherBlanksInEveryLayout) {
  // Its first row is empty, and so looks like a rule.
  const std::string puzzle = sample().replace(0, side, side, blank);
  for (const std::string& layout : layouts()) {
    if (layout.starts_with(".---")) continue;
    for (const std::string sign : {"-", "_", "x", "X", "*", "?"}) {
      const std::string text = laid_out(layout, replaced(puzzle, ".", sign));
      EXPECT_EQ(read_text(repeated(text, 3)).text(), repeated(puzzle, 3)) << text;
    }
  }
}

TEST(SudokuParser, SkipsStatisticsBetweenAndAfterPuzzles) {
  for (const std::string& layout : layouts()) {
    const std::string text = laid_out(layout, sample()) + "Clues: 24\nSolved in 0.25 ms.\n";
    EXPECT_EQ(read_text(repeated(text, 4) + "end\n").text(), repeated(sample(), 4)) << text;
  }
  EXPECT_EQ(read_text(repeated(sample() + "\n7.2\n", 3)).size(), 3);
  expect_refusal(sample() + "\n7.2", 2, "no puzzle follows");
  EXPECT_EQ(read_text("1\n" + sample() + "\n2\n" + sample() + "\n3\n" + sample()).size(), 3);
}

TEST(SudokuParser, SkipsSizeHeaders) {
  const std::string grid = laid_out(repeated("? ? ? ? ? ? ? ? ?\n", side), sample());
  for (const std::string header : {"9\n", "9 9\n", "3 3\n", "9x9\n", "3\n1\n", "9,9,24\n"}) {
    EXPECT_EQ(read_text("1000\n" + repeated(header + grid, 2)).text(), repeated(sample(), 2))
        << header;
  }
}

TEST(SudokuParser, ReadsTablesAsTheyAreExported) {
  const std::string zeros = replaced(sample(), ".", "0");
  const auto numbered = [](const std::string& row, char first) {
    std::string rows;
    for (char label = first; label < first + side; ++label) rows += label + row;
    return rows;
  };
  const std::string row = "?,?,?,?,?,?,?,?,?\n";
  const std::string rows = repeated(row, side);
  for (const std::string& text : {
           laid_out("0,1,2,3,4,5,6,7,8\n" + rows, zeros),
           laid_out("A,B,C,D,E,F,G,H,I\n" + rows, zeros),
           laid_out(",0,1,2,3,4,5,6,7,8\n" + numbered("," + row, '0'), zeros),
           laid_out("1 2 3 4 5 6 7 8 9\n" + numbered(" | ? ? ? | ? ? ? | ? ? ?\n", 'A'), sample()),
           replaced(laid_out(",V1,V2,V3,V4,V5,V6,V7,V8,V9\n" + numbered("," + row, '1'), sample()),
                    ".", "NA"),
           replaced(laid_out(",0,1,2,3,4,5,6,7,8\n" + numbered("," + row, '0'), sample()), ".", ""),
           replaced(laid_out(replaced(rows, ",", "\t"), sample()), ".", ""),
           replaced(laid_out(repeated(repeated("| ? ", side) + "|\n", side), sample()), ".", " "),
           laid_out(replaced(rows, "?", "?.0"), zeros),
           laid_out(replaced(rows, "?", "?.000000000000000000e+00"), zeros),
           laid_out(repeated("[?. ?. ?. ?. ?. ?. ?. ?. ?.]\n", side), zeros),
       }) {
    EXPECT_EQ(read_text(text).text(), sample()) << text;
    EXPECT_EQ(read_text(repeated(text + "\n", 2)).text(), repeated(sample(), 2)) << text;
  }
}

TEST(SudokuParser, KeepsAFirstRowThatCountsUp) {
  const std::string rows = repeated("?,?,?,?,?,?,?,?,?\n", side);
  for (const std::string first : {"123456789", ".12345678"}) {
    const std::string puzzle = first + std::string(cell_count - side, blank);
    const std::string text = laid_out(rows, replaced(puzzle, ".", "0"));
    EXPECT_EQ(read_text(text).text(), puzzle);
    EXPECT_EQ(read_text(repeated(text, 3)).text(), repeated(puzzle, 3));
  }
}

TEST(SudokuParser, TakesOnlyTheGivensOfASavedOpenSudokuGame) {
  for (const std::string notes : {"|1,2,|", "|3||", "|0|12|"}) {
    std::string data = "version: 4&#10;";
    for (int cell = 0; cell < cell_count; ++cell) {
      const bool is_given = sample()[cell] != blank;
      data += (is_given || cell % 2 == 0 ? sample_solution()[cell] : '0') + notes +
              (is_given ? "0|" : "1|");
    }
    const std::string start = "<opensudoku version='2'><folder name='a'><game state='0' data='";
    EXPECT_EQ(read_text(start + data + "'/></folder></opensudoku>").text(), sample());
    expect_refusal(start + data + "0|'/></folder></opensudoku>", 1, "81 whole cells");
  }
}

TEST(SudokuParser, PassesOverAPlayersProgress) {
  const std::string grid = repeated("?????????\n", side);
  const std::string saved =
      "[Puzzle]\n" + laid_out(grid, sample()) + "[State]\n" + laid_out(grid, sample_solution());
  EXPECT_EQ(read_text(repeated(saved, 2) + sample()).text(), repeated(sample(), 3));
}

TEST(SudokuParser, ReadsOpenSudoku) {
  const std::string game = "<game data='" + replaced(sample(), ".", "0") + "'/>";
  const InstanceList list =
      read_text("\n<?xml version=\"1.0\"?>\n<opensudoku>\n<name>A &amp; B</name>\n" + game +
                "\n<!-- " + game + " -->\n\n<folder>" + game + "</folder></opensudoku>");
  ASSERT_EQ(list.text(), repeated(sample(), 2));
  EXPECT_EQ(list.line(0), 5);
  EXPECT_EQ(list.line(1), 8);
}

// NOLINTEND(performance-inefficient-string-concatenation)

}  // namespace
}  // namespace puzzlebench::sudoku

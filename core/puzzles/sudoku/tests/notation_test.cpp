#include "core/base/characters.hpp"
#include "core/base/files.hpp"
#include "core/base/spawn.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/tests/reading.hpp"

namespace puzzlebench::sudoku {
namespace {

AnyGrid half_given(int grid_side, uint64_t seed, int percent = 50) {
  Random random(seed);
  AnyGrid grid = patterned_solution(*default_shape(grid_side));
  keep_random_givens(grid, grid.shape.cell_count() * percent / 100, random);
  return grid;
}

// A way to write a grid.
struct Style {
  std::string symbols;  // Numbers if there are none.
  std::string blank_sign, between, row_end, start;

  std::string write(const AnyGrid& grid) const {
    std::string text = start;
    for (int cell = 0; cell < grid.shape.cell_count(); ++cell) {
      const int digit = digit_of(grid.cells[cell]);
      text += digit == no_digit ? blank_sign
              : symbols.empty() ? std::to_string(digit + 1)
                                : symbols.substr(digit, 1);
      text += grid.shape.column_of(cell + 1) == 0 ? row_end : between;
    }
    return text + "\n";
  }
};

TEST(SudokuNotation, ReadsEverySizeInEveryStyle) {
  const std::string standard(alphabet);
  for (int grid_side = min_side; grid_side <= max_side; ++grid_side) {
    if (!default_shape(grid_side)) continue;
    const std::string size = std::to_string(grid_side);
    std::vector<Style> styles{
        {standard, ".", "", ""},
        {standard, "0", "", "\n", "Grid 01\n"},
        {standard, ".", " ", "\n"},
        {standard, ".", "", "\"\n\"", "// 1\n\""},
        {"", "0", " ", "\n", size + "\n"},
        {"", "0", ",", ","},
        {"", "", ";", "\n"},
        {"", "-1", "\t", "\t\n", "4\n1\n"},
        {"", "_", ", ", ",\n", "n = " + size + ";\nx = array2d(1..n, 1..n, [\n"},
        {"", "0", ",", "],\n[", "["},
    };
    if (grid_side <= 26) {
      styles.push_back({"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-", "", "\n"});
      styles.push_back({"abcdefghijklmnopqrstuvwxyz", ".", "", ""});
    }
    const std::array grids{half_given(grid_side, 1), half_given(grid_side, 2)};
    for (const Style& style : styles) {
      // A table's row with no given is refused, as it may be a gap.
      if (style.blank_sign.empty() && grid_side < side) continue;
      const std::string text =
          replaced(style.write(grids[0]) + style.write(grids[1]), "\n[\n", "\n\n");
      SCOPED_TRACE(text.substr(0, 600));
      EXPECT_EQ(read_text(text).text(), grids[0].cells + grids[1].cells);
    }
  }
}

TEST(SudokuNotation, ReadsCanonicalTextBackAsItself) {
  for (const Shape shape :
       {Shape{2, 2}, {2, 3}, {3, 2}, {4, 4}, {2, 8}, {5, 5}, {3, 9}, {6, 6}, {10, 6}}) {
    for (const char given :
         {blank, '1', symbol_of(shape.side() - 1), symbol_of(shape.side() / 2 + 1)}) {
      AnyGrid grid(shape);
      grid.cells[3] = grid.cells[7] = given;
      const std::string line = grid.instance() + "\n";
      EXPECT_EQ(read_text(line).text(), grid.instance());
      EXPECT_EQ(read_with(puzzle().options_to_read(grid.instance()),
                          repeated(line, shape.cell_count() % 100))
                    .text(),
                repeated(grid.instance(), shape.cell_count() % 100));
    }
  }
}

TEST(SudokuNotation, SettlesTheAlphabetForTheWholeFile) {
  const Style from_zero{"123456789ABCDEF0", ".", "", ""};
  AnyGrid without_last = half_given(16, 1);
  without_last.cells = replaced(without_last.cells, "G", ".");
  const AnyGrid with_last = half_given(16, 2);
  const std::string text = from_zero.write(without_last) + from_zero.write(with_last);
  InstanceReader reader(InputFile::of_text(text, "text"), puzzle().make_parser());
  InstanceList list;
  reader.read(list, {1, 9999});
  EXPECT_EQ(list.text(), without_last.cells);
  EXPECT_EQ(reader.spelling()("1FG"), "1F0");
  reader.read(list, {1, 9999});
  EXPECT_EQ(list.text(), with_last.cells);

  expect_refusal(with_last.cells + "\n" + from_zero.write(with_last), 2,
                 "blanks of a grid in one way");
  expect_refusal(text + with_last.cells, 3, "is 'G'; expected a symbol from 0 to F");
  const std::string sparse = "AB" + std::string(254, blank);
  EXPECT_EQ(read_with({.symbols = "A-Z"}, sparse).text(), "12" + sparse.substr(2));
}

TEST(SudokuNotation, TellsSmallPuzzlesFromRowsOrAsks) {
  for (const int small : {4, 6}) {
    const int large = small * small;
    const std::string line = half_given(small, 1).cells;
    for (const int count : {1, 2, large - 1, large + 1, 2 * large}) {
      EXPECT_EQ(read_text(repeated(line + "\n", count)).size(), count);
    }
    const std::string lines = repeated(line + "\n", large);
    expect_refusal("# a\n" + lines, 2, "say which with --box 2x");
    expect_refusal(lines + "\n" += lines, 1, "say which with --box 2x");
    EXPECT_EQ(read_with({.box = box_name(*default_shape(small))}, lines).size(), large);
    EXPECT_EQ(read_with({.box = box_name(*default_shape(large))}, lines).size(), 1);
    EXPECT_EQ(read_text(std::string(lines).replace(lines.size() - 2, 1, "9")).size(), 1);
  }
}

TEST(SudokuNotation, TakesAHeadersWordThatEmptyLinesAreRows) {
  const std::string rows = repeated(repeated("-1\t", 16) + "\n", 16);
  for (const std::string header : {"4\n1\n", "16 16\n", "16x16\n"}) {
    EXPECT_EQ(read_text(header + rows).text(), std::string(256, blank)) << header;
  }
  expect_refusal("16\n" + rows, 2, "say which with --box");
}

TEST(SudokuNotation, NamesTheLimitOnSize) {
  for (const int count : {64, 81, 100, 64 * 64}) {
    const std::string line = repeated("0 ", count - 2) + "64 7\n";
    expect_refusal(line + line, 1, "larger than the limit of 60x60");
  }
}

TEST(SudokuNotation, DoesNotHoldBackAPuzzleForEverOnAPipe) {
  for (const std::string& instance : {std::string("1..2.2..3..1..4."), std::string(256, blank)}) {
    Pipe pipe = Pipe::open();
    InstanceReader reader({std::move(pipe.read_end), "pipe"}, puzzle().make_parser());
    write_all(pipe.write_end.get(), instance + "\n", "pipe");
    InstanceList list;
    ASSERT_TRUE(reader.read(list, {10, 9999}));
    EXPECT_EQ(list.text(), instance);
  }
}

TEST(SudokuNotation, TakesBoxesFromTheOptionOrTheLine) {
  const std::string cells = "1.....2..........................3.6";
  EXPECT_EQ(read_with({.box = "3x2"}, cells).text(), cells + "@3x2");
  EXPECT_EQ(read_text("3x2:1e2z3a6").text(), cells + "@3x2");
  EXPECT_EQ(read_text("2x3:1e2z3a6\n2x3:1e2z3a6").text(), cells + cells);
  EXPECT_EQ(read_text("4x4:16_10" + repeated("z", 9) + "s1").text(),
            "GA" + std::string(253, blank) + "1");
  expect_refusal("3x2:1e2z3a6", 1, "boxes of 3x2, but this file's are 2x3", {.box = "2x3"});
  expect_refusal(cells + "@3x2\n" + cells, 2, "does not name its boxes");
  expect_refusal("2x3:1e2z3a", 1, "found 35 cells");
  expect_refusal("2x3x:1e2z3a6", 1, "variant of Solo");
  expect_refusal("3 2\n" + cells, 1, "say which with --box");
  EXPECT_THROW(puzzle().make_parser_for({.box = "1x9"}), InputError);
}

TEST(SudokuNotation, NeverMisreadsADamagedGridOfAnySize) {
  for (const int grid_side : {4, 6, 12, 16, 25}) {
    for (const Style& style : {Style{std::string(alphabet), ".", "", ""},
                               {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-", "", "\n"},
                               {"", "0", " ", "\n"}}) {
      const std::string good = style.write(half_given(grid_side, 1));
      for (const char* const damage : {"", "é", "$"}) {
        for (const size_t at : {size_t{0}, good.size() - 3}) {
          if (is_digit(good[at + 1]) ||
              (at > 0 && is_digit(good[at - 1]) && !style.between.empty()))
            continue;
          const std::string bad = std::string(good).replace(at, 1, damage);
          EXPECT_THROW(read_text(bad + good), InputError) << bad;
          EXPECT_THROW(read_text(good + bad), InputError) << bad;
        }
      }
    }
  }
  expect_refusal(sample() + "\n" + half_given(16, 1).cells, 2, "this file's grids are 9x9");
  const std::string letters = Style{"ABCDEF", "x", " ", " "}.write(half_given(6, 1));
  expect_refusal(repeated(letters, 2) + letters.substr(0, 40), 3, "found 20 cells");
  const std::string packed = Style{"ABCDEFGHI", "x", "", ""}.write(half_given(9, 1));
  expect_refusal(packed + packed.substr(1) + packed, 2, "found 80 cells");
  expect_refusal(half_given(16, 1).cells.substr(1), 1, "found 255 cells; expected 256");
}

}  // namespace
}  // namespace puzzlebench::sudoku

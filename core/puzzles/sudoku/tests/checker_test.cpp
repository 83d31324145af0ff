#include "core/puzzles/sudoku/referee/checker.hpp"

#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/quick_check.hpp"
#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {
namespace {

const Grid no_givens = grid_of(std::string(cell_count, blank));

// Tries every form of the checker, on buffers that end with the text.
void expect_verdict(const Grid& instance, const Grid& witness, bool right) {
  static const std::vector<SimdTarget> targets = supported_simd_targets();
  ASSERT_EQ(!describe_fault(text_of(instance), text_of(witness)), right) << text_of(witness);
  ASSERT_EQ(is_solution(text_of(instance), text_of(witness)), right) << text_of(witness);
  for (const SimdTarget target : targets) {
    ASSERT_EQ(quick_check_for(target)(text_of(instance), text_of(witness)), right)
        << simd_name(target) << ' ' << text_of(witness);
  }
}

TEST(SudokuChecker, AcceptsSolutions) {
  Random random(1);
  for (int turn = 0; turn < 200; ++turn) {
    const AnyGrid solution = random_solution(classic_shape, random);
    AnyGrid givens = solution;
    keep_random_givens(givens, random.between(0, cell_count), random);
    expect_verdict(grid_of(givens.cells), grid_of(solution.cells), true);
  }
}

TEST(SudokuChecker, RejectsEveryOtherByteInEveryCell) {
  const Grid solution = grid_of(sample_solution());
  for (int cell = 0; cell < cell_count; ++cell) {
    for (int byte = 0; byte < 256; ++byte) {
      Grid witness = solution;
      witness[cell] = static_cast<char>(byte);
      expect_verdict(no_givens, witness, witness == solution);
    }
  }
}

TEST(SudokuChecker, RejectsEverySwapOfTwoCells) {
  const Grid solution = grid_of(sample_solution());
  for (int second = 1; second < cell_count; ++second) {
    for (int first = 0; first < second; ++first) {
      Grid witness = solution;
      std::swap(witness[first], witness[second]);
      expect_verdict(no_givens, witness, witness == solution);
    }
  }
}

// Exchanging two whole lines keeps every row and column.
TEST(SudokuChecker, RejectsAGridThatBreaksOnlyBoxes) {
  for (const auto& [first, second] : {std::pair{0, 3}, {2, 8}, {5, 6}}) {
    for (const int kind : {0, side}) {
      Grid witness = grid_of(sample_solution());
      for (int at = 0; at < side; ++at) {
        std::swap(witness[units[kind + first][at]], witness[units[kind + second][at]]);
      }
      expect_verdict(no_givens, witness, false);
    }
  }
}

TEST(SudokuChecker, RejectsAChangeToAnyGiven) {
  const Grid solution = grid_of(sample_solution());
  for (int cell = 0; cell < cell_count; ++cell) {
    Grid instance = no_givens;
    instance[cell] = solution[cell] == '1' ? '2' : '1';
    expect_verdict(instance, solution, false);
  }
}

TEST(SudokuChecker, SaysWhatIsWrong) {
  const std::string empty(cell_count, blank);
  const std::string rows_alike = repeated("123456789", side);
  std::string shifted;
  for (int row = 0; row < side; ++row) shifted += rows_alike.substr(row, side);

  EXPECT_EQ(puzzle().find_fault(sample(), sample_solution()), std::nullopt);
  EXPECT_EQ(puzzle().find_fault(empty, std::string(rows_alike).replace(18, 1, "7")),
            "row 3 has two 7s");
  EXPECT_EQ(puzzle().find_fault(empty, rows_alike), "column 1 has two 1s");
  EXPECT_EQ(puzzle().find_fault(std::string(empty).replace(79, 2, "33"), rows_alike),
            "row 9 has two 3s among its givens, so the puzzle has no solution");
  EXPECT_EQ(puzzle().find_fault(empty, shifted), "box 1 has two 2s");
  EXPECT_EQ(puzzle().find_fault(std::string(empty).replace(10, 1, "9"), shifted),
            "row 2, column 2 changes the given 9 to 3");
  EXPECT_EQ(puzzle().find_fault(empty, std::string(shifted).replace(80, 1, "0")),
            "row 9, column 9 holds '0', not a digit from 1 to 9");
}

}  // namespace
}  // namespace puzzlebench::sudoku

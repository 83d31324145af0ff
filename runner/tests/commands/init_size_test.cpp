// `init` on a program that takes one size of Sudoku, and not 9x9.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

class InitSize : public Workbench {};

TEST_F(InitSize, FitsAProgramForSixBySix) {
  write("six", fmt::format("grep -xE '.{{36}}' | '{}' solve sudoku --box 2x3\n", program));
  const Finished init = puzzlebench({"init", "sudoku", "--size", "6", "--", "sh", "six"});
  ASSERT_EQ(init.status, 0) << init;
  EXPECT_THAT(init.out, testing::HasSubstr("family: minimal, size: 6"));
  write("fitted.yaml", init.out);
  const Finished checked = puzzlebench({"run", "fitted.yaml", "--out", "run", "--verdicts-only"});
  EXPECT_EQ(checked.status, 0) << checked << init;
}

TEST_F(InitSize, RefusesASizeThatDoesNotExist) {
  EXPECT_THAT(puzzlebench({"init", "sudoku", "--size", "7", "--", "cat"}).err,
              testing::HasSubstr("7 is prime"));
  EXPECT_THAT(puzzlebench({"init", "roads", "--size", "6", "--", "cat"}).err,
              testing::HasSubstr("for Sudoku only"));
}

}  // namespace
}  // namespace puzzlebench

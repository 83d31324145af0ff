// A false claim is refuted by a cheap question, and what stays in doubt is never green.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;
using testing::Not;

using Doubt = Workbench;

TEST_F(Doubt, ACheapQuestionRefutesWhatNobodyCouldCountInFull) {
  write("lattice.txt", generate("minesweeper", "lattice", 1));
  write("empty.txt", std::string(81, '.'));
  const std::string count = "sudoku empty.txt - --task count --limit 1000000000";
  const std::string chances = "minesweeper lattice.txt - --task probabilities";
  const std::string one_placement =
      "echo solutions 1; $P solve minesweeper lattice.txt | sed 's/[*]/1 /g; s/[.]/0 /g'";
  for (const auto& [answer, question] : {std::pair<std::string, std::string>{"echo 0", count},
                                         {"echo 1", count},
                                         {"echo 200", count},
                                         {"echo 0", chances},
                                         {one_placement, chances}}) {
    const Finished checked = shell(fmt::format("{{ {}; }} | $P check {}", answer, question));
    EXPECT_EQ(checked.status, 1) << answer << ": " << checked;
    EXPECT_THAT(checked.out, HasSubstr("wrong: it claims")) << answer;
  }
}

// A copy of the installation in which only `lanes` is left to ask. The oracle cannot count so far.
class LoneFamily : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    shell(
        fmt::format("mkdir -p p/lib/puzzlebench && cp -r '{0}/bin' '{0}/libexec' p/ && "
                    "cp '{0}'/lib/puzzlebench/{{any-exec,sudoku-lanes}}.so p/lib/puzzlebench",
                    build_dir));
    setenv("P", std::filesystem::absolute("p/bin/puzzlebench").c_str(), 1);
    write("in.txt", std::string(81, '.'));
  }

  static Finished run(const std::string& keys, const std::string& command = "[echo, '3000000']") {
    write("m.yaml",
          fmt::format("strategies: {{mine: {{command: {}}}}}\ncorpora: [{{name: c, puzzle: sudoku, "
                      "files: in.txt, task: count, limit: 3000000, may_time_out: [], {}}}]",
                      command, keys));
    return shell("rm -rf run; $P run m.yaml --out run");
  }
};

TEST_F(LoneFamily, AnUnconfirmedClaimHasNoRankAndStatusThree) {
  const Finished alone = run("strategies: lanes");
  EXPECT_EQ(alone.status, 3) << alone;
  EXPECT_THAT(alone.out, testing::AllOf(HasSubstr("instance 1 (in.txt:1): unconfirmed"),
                                        HasSubstr("UNCONFIRMED"), Not(HasSubstr("interval"))));
  EXPECT_EQ(result_of(json_report("run"), "lanes")["solver_ns_per_instance"], nullptr);
  const Finished junit = puzzlebench({"report", "run", "--format", "junit"});
  EXPECT_EQ(junit.status, 3);
  EXPECT_THAT(junit.out, HasSubstr(R"(<error message="1 unconfirmed)"));

  const Finished accepted = run("strategies: lanes, may_be_unconfirmed: lanes");
  EXPECT_EQ(accepted.status, 0) << accepted;
  EXPECT_THAT(accepted.out, HasSubstr("interval"));
}

TEST_F(LoneFamily, NoClaimIsConfirmedByWhoeverMayHaveMadeIt) {
  EXPECT_EQ(run("strategies: mine").status, 0);
  EXPECT_EQ(
      run("strategies: mine", "[sh, -c, '$P solve sudoku --task count --limit 3000000']").status,
      3);
  const Finished checked =
      shell("echo 3000000 | $P check sudoku in.txt - --task count --limit 3000000");
  EXPECT_EQ(checked.status, 3) << checked;
}

}  // namespace
}  // namespace puzzlebench

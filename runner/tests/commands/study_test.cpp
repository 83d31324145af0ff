// Studies as their authors make them: joined runs, scaling, LaTeX and figures.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Studying : public Workbench {
 protected:
  // `extra` has further keys of the corpus.
  static Finished run_on_grids(const std::string& out, const std::string& strategies,
                               const std::string& extra = "files: in.txt") {
    write(out + ".yaml",
          fmt::format(R"(
strategies:
  mine: {{plugin: '{0}'}}
  more: {{plugin: '{0}', options: {{fault: one_more}}}}
  slow: {{plugin: '{0}', options: {{fault: loop, trigger: '{3}'}}}}
corpora: [{{name: c, puzzle: sudoku, strategies: [{1}], {2}}}])",
                      faulty_plugin, strategies, extra, read("in.txt").substr(82, 81)));
    return puzzlebench({"run", out + ".yaml", "--out", out});
  }

  static nlohmann::json joined(int status) {
    const Finished report = puzzlebench({"report", "a", "b", "--format", "json"});
    EXPECT_EQ(report.status, status) << report;
    return nlohmann::json::parse(report.out);
  }

  static Words strategies_in(const nlohmann::json& report) {
    Words names;
    for (const nlohmann::json& row : report.at("results")) names.push_back(row.at("strategy"));
    return names;
  }

  void SetUp() override {
    Workbench::SetUp();
    write("in.txt", generate("sudoku", "easy", 12));
  }
};

TEST_F(Studying, JoinsRunsAndSaysThatTheyWereTimedApart) {
  run_on_grids("a", "bitmask, sat");
  run_on_grids("b", "bitmask, mine");
  const nlohmann::json report = joined(0);
  EXPECT_THAT(strategies_in(report), ElementsAre("bitmask", "sat", "mine"));
  EXPECT_EQ(result_of(report, "mine")["counts"]["verified"], 12);
  EXPECT_NE(result_of(report, "mine")["rank"], nullptr);
  EXPECT_EQ(report["run"]["timed_apart"], true);
  for (const char* format : {"text", "markdown", "html", "latex", "junit"}) {
    EXPECT_THAT(puzzlebench({"report", "a", "b", "--format", format}).out,
                AllOf(HasSubstr("timed apart"), Not(HasSubstr("not compared"))))
        << format;
  }
  EXPECT_EQ(lines_of(puzzlebench({"report", "a", "b", "--format", "csv"}).out).size(), 1 + 3 * 12);

  run_on_grids("other", "naive", "generate: {family: easy, count: 12, seed: 9}");
  const Finished refused = puzzlebench({"report", "a", "other"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("corpus 'c' has other instances"));
  EXPECT_EQ(puzzlebench({"report", "a", "a"}).status, 2);
}

// In a copy of the installation without strategies, nothing can settle the count of an empty grid.
TEST_F(Studying, DisputesClaimsThatConflictAcrossRuns) {
  write("empty.txt", std::string(81, '.'));
  shell(
      fmt::format("mkdir -p p/lib/puzzlebench && cp -r '{0}/bin' '{0}/libexec' p/ && "
                  "cp '{0}/lib/puzzlebench/any-exec.so' p/lib/puzzlebench",
                  build_dir));
  for (const auto& [name, count] : {std::pair("a", 3'000'001), std::pair("b", 3'000'002)}) {
    write("m.yaml", fmt::format(R"(
strategies: {{{0}: {{command: [echo, {1}]}}}}
corpora: [{{name: c, puzzle: sudoku, files: empty.txt, task: count, limit: 4000000,
  may_be_unconfirmed: {0}, may_time_out: []}}])",
                                name, count));
    const Finished run = shell(fmt::format("p/bin/puzzlebench run m.yaml --out {}", name));
    ASSERT_EQ(run.status, 0) << run;
  }
  const nlohmann::json report = joined(1);
  EXPECT_THAT(failures_of(report), ElementsAre("a 1 disputed", "b 1 disputed"));
  EXPECT_THAT(report["failures"][0]["reason"], HasSubstr("the run in b has 3,000,002"));
  EXPECT_THAT(puzzlebench({"report", "a", "b", "--format", "csv"}).out, HasSubstr(",disputed,"));
}

TEST_F(Studying, SaysWhenItCannotCompareClaims) {
  for (const auto& [out, strategy] : {std::pair("a", "frontier"), std::pair("b", "sat")}) {
    write("m.yaml",
          fmt::format("corpora: [{{name: c, puzzle: minesweeper, task: deduce, strategies: {},"
                      " generate: {{family: expert, count: 2}}}}]",
                      strategy));
    ASSERT_EQ(puzzlebench({"run", "m.yaml", "--out", out}).status, 0);
  }
  EXPECT_THAT(joined(0)["warnings"].dump(),
              HasSubstr("On c, claims without proof were not compared"));
}

TEST_F(Studying, ChartsASolverThatTimesOutAndOneThatTakesBatches) {
  if (shell("command -v gnuplot").status != 0) GTEST_SKIP() << "gnuplot is not installed";
  run_on_grids("a", "slow, lanes, bitmask",
               "files: in.txt, may_time_out: slow, limits: {time: 200ms}");
  const nlohmann::json slow = result_of(json_report("a"), "slow");
  EXPECT_EQ(slow["solved"], 11);
  EXPECT_GE(slow["par2_ns"], 2 * 200e6 / 12);
  const Finished report = puzzlebench({"report", "a", "--figures", "out"});
  ASSERT_EQ(report.status, 0) << report;
  EXPECT_EQ(report.err, "");
  EXPECT_THAT(read("out/cactus-c.csv"),
              AllOf(HasSubstr("lanes (unbatched),12,"), HasSubstr("bitmask,12,"),
                    HasSubstr("slow (unbatched),11,"), Not(HasSubstr("slow (unbatched),12,"))));
  EXPECT_THAT(lines_of(read("out/profile-c.csv")).back(),
              AllOf(testing::StartsWith("slow"), HasSubstr(",0.91666")));
  EXPECT_THAT(read("a/report.html"), HasSubstr("#2 (in.txt:2) <b>unsolved</b>"));
}

TEST_F(Studying, DrawsASeriesWithNamesThatStayText) {
  if (shell("command -v gnuplot").status != 0) GTEST_SKIP() << "gnuplot is not installed";
  write("m.yaml", fmt::format(R"(
strategies:
  '`>ran` 5%d <_&\b>': {{plugin: '{}', options: {{base: roads-queue}}, matrix: {{sleep_us: [0, 1]}}}}
corpora:
  - {{name: ../g, puzzle: roads, generate: {{family: braid, count: 2, size: [11x11, 21x21]}}}})",
                              faulty_plugin));
  ASSERT_EQ(puzzlebench({"run", "m.yaml", "--out", "run"}).status, 0);
  const nlohmann::json report = json_report("run");
  EXPECT_EQ(report["results"].back()["parameters"], R"({"size": "21x21", "sleep_us": 1})"_json);
  EXPECT_EQ(report["scaling"].size(), 5);
  EXPECT_EQ(report["scaling"][0]["series"], "../g");
  EXPECT_TRUE(report["scaling"][0]["exponent"].is_number());

  const Finished drawn =
      puzzlebench({"report", "run", "--figures", "out", "--relative-to", "queue"});
  EXPECT_EQ(drawn.status, 0);
  EXPECT_EQ(drawn.err, "");
  EXPECT_THAT(drawn.out, AllOf(HasSubstr("vs queue"), HasSubstr("time as a power of cells")));
  EXPECT_THAT(read("out/scaling-g.pdf"), testing::StartsWith("%PDF"));
  EXPECT_THAT(read("out/scaling-g.svg"), HasSubstr(R"(`>ran` 5%d &lt;_&amp;\b>/sleep_us=1)"));
  EXPECT_THAT(read("out/overview-roads.svg"), HasSubstr("`>ran`"));
  EXPECT_THAT(read("out/scaling-g.csv"), HasSubstr(",441,"));
  EXPECT_THAT(read("out/captions.txt"), HasSubstr("setting-ran-5-d-b-sleep-us\n"));
  EXPECT_FALSE(std::filesystem::exists("ran"));

  const Finished without = shell("PATH=/nowhere $P report run --figures out");
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.err, HasSubstr("apt-get install gnuplot-nox"));
  EXPECT_THAT(puzzlebench({"report", "run", "--relative-to", "queu"}).err,
              HasSubstr("did you mean 'queue'"));
}

}  // namespace
}  // namespace puzzlebench

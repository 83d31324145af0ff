// What solvers meet in the timed rounds, and what is charged to them. A sleep is a sure lower bound
// on any machine, so no test here races a clock.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;

class Timing : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    write("in.txt",
          puzzlebench({"generate", "sudoku", "--family", "easy", "--clues", "76", "--count", "20"})
              .out);
  }

  static Finished run(const std::string& strategy, const std::string& files = "in.txt",
                      const std::string& more = "") {
    write("m.yaml", fmt::format("strategies: {{mine: {}}}\ncorpora: [{{name: c, puzzle: sudoku, "
                                "files: {}, strategies: mine}}]",
                                strategy, files));
    return shell("rm -rf run; $P run m.yaml --out run " + more);
  }

  static nlohmann::json result() { return result_of(json_report("run"), "mine"); }

  const std::string solver_ = build_dir + "/tests/plugins/fixed-cost";
};

TEST_F(Timing, AProgramThatAnswersAsItReadsIsClockedLikeAPlugin) {
  write("mine.sh",
        fmt::format("sleep 0.05; while read p; do sleep 0.002; echo $p; done | '{}' flush=1",
                    solver_));
  ASSERT_EQ(run("{command: [sh, mine.sh], feed: many}").status, 0);
  const nlohmann::json row = result();
  EXPECT_GE(row["solver_ns_interval"][1], 1e6);
  EXPECT_GE(row["startup_ns"], 30e6);
  EXPECT_GE(row["p50_ns"], 1e6);
  EXPECT_EQ(row["includes_process_start"], false);
}

TEST_F(Timing, ASleepThatIsShorterThanAWakeUpIsCharged) {
  write("mine.py", fmt::format(R"(import runpy, sys, time
sys.argv[1:], puzzles, sys.stdin = ["steps=0"], sys.stdin, []
complete = runpy.run_path("{}/runner/benchmarks/fixed_cost.py")["complete"]
for line in puzzles:
    time.sleep(0.0002)
    print(complete(line.strip()), flush=True)
)",
                               source_dir));
  ASSERT_EQ(run("{command: [python3, mine.py], feed: many}").status, 0);
  EXPECT_GE(result()["solver_ns_interval"][1], 200e3);
  EXPECT_GE(result()["p50_ns"], 200e3);
}

TEST_F(Timing, AProgramsOnlySleepIsCharged) {
  write("mine.pl", fmt::format("select(undef, undef, undef, 0.03); exec '{}';", solver_));
  write("few.txt", read("in.txt").substr(0, size_t{3} * 82));
  ASSERT_EQ(run("{command: [perl, mine.pl]}", "few.txt").status, 0);
  EXPECT_GE(result()["startup_ns"], 15e6);
}

TEST_F(Timing, AProgramThatHoldsSomeAnswersBackIsNotBlamed) {
  write("mine.sh", fmt::format("'{}' flush=1 | while read a; do [ $a = 0 ] && {{ read b && a=\"0 "
                               "$b\"; }}; printf '%s\\n' $a; done",
                               solver_));
  write("m.yaml",
        "limits: {time: 300ms}\nstrategies: {mine: {command: [sh, mine.sh], feed: many}}\n"
        "corpora: [{name: c, puzzle: sudoku, files: last.txt, strategies: mine}]");
  write("last.txt", read("in.txt").substr(0, 82) + ".12345678" + "9" + std::string(71, '.') + '\n');
  const Finished finished = puzzlebench({"run", "m.yaml", "--out", "run"});
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_GE(result()["rounds"], 3);
}

TEST_F(Timing, ManyFilesAreOneBatchAndNoProcessMeetsAnInstanceTwice) {
  shell("mkdir log; split -l 1 in.txt part-");
  write("mine.sh", fmt::format("tee log/$$ | '{}'", solver_));
  const std::string files = "[" + shell("ls part-* | paste -sd,").out + "]";
  ASSERT_EQ(run("{command: [sh, mine.sh], feed: many}", files).status, 0);
  EXPECT_EQ(shell("for f in log/*; do grep -cFf in.txt $f; done | sort -n | tail -n 1").out,
            "20\n");
  EXPECT_EQ(shell("for f in log/*; do grep -Ff in.txt $f | sort | uniq -d; done").out, "");
}

TEST_F(Timing, AWrongAnswerToAWarmUpFailsWithItsOwnReproducer) {
  write("out.txt", puzzlebench({"solve", "sudoku", "in.txt"}).out);
  write(
      "mine.awk",
      R"(BEGIN { while ((getline p <"in.txt") > 0) getline s[p] <"out.txt" } { print $0 in s ? s[$0] : 0 })");
  const std::string by_heart = "{command: [awk, -f, mine.awk], feed: many}";
  const Finished failed = run(by_heart);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out,
              HasSubstr("but the instance has a solution, on an isomorph while warming up"));
  EXPECT_EQ(result()["counts"]["wrong"], 1);
  EXPECT_EQ(puzzlebench({"run", "run/failures/c.mine.timing/replay.yaml"}).status, 1);

  const Finished judged = run(by_heart, "in.txt", "--verdicts-only");
  EXPECT_EQ(judged.status, 0) << judged;
  EXPECT_EQ(result()["rank"], nullptr);
  EXPECT_GT(result()["solver_ns_at_most"], 0);
}

TEST_F(Timing, AProgramThatIsNearlyAllStartUpGetsABoundAndAdvice) {
  write("in.txt", read("in.txt").substr(0, 82));
  const Finished finished = run(fmt::format("{{command: [sh, -c, 'sleep 0.1; {}']}}", solver_));
  EXPECT_THAT(finished.out, HasSubstr("start-up hides the work"));
  EXPECT_EQ(result()["solver_ns_per_instance"], nullptr);
  EXPECT_GE(result()["startup_ns"], 80e6);
}

TEST_F(Timing, ShardsAndAResumedRunHaveTheirRounds) {
  const std::string plugin = fmt::format("{{plugin: '{}.so'}}", solver_);
  ASSERT_EQ(run(plugin, "in.txt", "--shard 2/2").status, 0);
  ASSERT_EQ(shell("$P run m.yaml --out run --shard 1/2").status, 0);
  EXPECT_EQ(result()["rank"], 1);
  EXPECT_EQ(result()["latency_samples"], 20);

  const Finished cut = shell("sed -i '$d' run/journal-1-of-2.jsonl; $P report run");
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.out, HasSubstr("but not yet timed"));
  ASSERT_EQ(shell("$P run m.yaml --out run --shard 1/2 --resume").status, 0);
  EXPECT_GE(result()["rounds"], 3);
}

}  // namespace
}  // namespace puzzlebench

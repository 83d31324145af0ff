// `compare` with real workers. No verdict here rests on a close race: the statistics are tested on
// a fake clock, in results/gate/tests.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Compare : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    write("puzzles.txt", generate("sudoku", "easy", 12));
    write_manifest("");
  }

  // With `mine`, a plugin that has these options.
  static void write_manifest(const std::string& options, const std::string& corpus_keys = "") {
    write("m.yaml", fmt::format("strategies: {{mine: {{plugin: '{}', options: {{{}}}}}}}\n"
                                "corpora:\n"
                                "- {{name: easy, puzzle: sudoku, files: [puzzles.txt], {}}}\n",
                                faulty_plugin, options, corpus_keys));
  }

  static std::string fault_at(int instance, const std::string& fault) {
    return fmt::format("fault: {}, trigger: '{}'", fault,
                       lines_of(read("puzzles.txt"))[instance - 1]);
  }

  // Only a strategy that is 20 times slower fails on time.
  static Finished compare(const std::string& baseline, const std::string& candidate,
                          const std::string& more = "") {
    return shell(fmt::format(
        "$P compare m.yaml --baseline {} --candidate {} --threshold 1900% --sample-time 1ms {}",
        baseline, candidate, more));
  }

  static void copy_plugin(const std::string& name, const std::string& to) {
    write(to, read(fmt::format("{}/lib/puzzlebench/{}.so", build_dir, name)));
  }

  static void run_mine(const std::string& out, const std::string& options) {
    write_manifest(options, "strategies: [mine]");
    puzzlebench({"run", "m.yaml", "--out", out, "--verdicts-only"});
  }

  static Finished compare_stored(const std::string& before, const std::string& now) {
    return puzzlebench({"compare", "--runs", before, now});
  }
};

TEST_F(Compare, PassesAStrategyAgainstItsOwnFileAndShowsTheHashes) {
  copy_plugin("sudoku-bitmask", "copy.so");
  const Finished finished = compare("bitmask", "copy.so", "--markdown r.md --junit r.xml");
  EXPECT_EQ(finished.status, 0) << finished;
  puzzlebench({"run", "m.yaml", "--strategy", "bitmask", "--out", "run"});
  const std::string hash =
      nlohmann::json::parse(read("run/run.json"))["corpora"][0]["strategies"][0]["hash"];
  for (const std::string& report : {finished.out, read("r.md"), read("r.xml")}) {
    EXPECT_THAT(report, HasSubstr("candidate " + hash));
  }
  EXPECT_THAT(finished.out, HasSubstr("PASSED: 1 of 1 group."));
  EXPECT_THAT(read("r.xml"), HasSubstr(R"(<testcase classname="easy" name="bitmask")"));
}

TEST_F(Compare, CatchesAStrategyThatSleeps) {
  // The two use about the same CPU time.
  write("m.yaml", fmt::format(R"(
strategies:
  nap: {{plugin: '{0}', options: {{sleep_us: 1}}}}
  doze: {{plugin: '{0}', options: {{sleep_us: 15000}}}}
corpora: [{{name: one, puzzle: sudoku, generate: {{family: easy, count: 1}}}}]
)",
                              faulty_plugin));
  const Finished finished = compare("nap", "doze", "--format junit");
  EXPECT_EQ(finished.status, 1) << finished;
  EXPECT_THAT(finished.out, HasSubstr(R"(<failure message="slower by more than the threshold)"));
}

TEST_F(Compare, IsNotFooledByAStrategyThatRemembers) {
  write("puzzles.txt", generate("sudoku", "easy", 1));
  write_manifest("fault: remember, sleep_us: 10000");
  const Finished finished = compare("bitmask", "mine");
  EXPECT_EQ(finished.status, 1) << finished;
  EXPECT_THAT(finished.out, HasSubstr("slower by more than the threshold"));
}

TEST_F(Compare, RefusesAManifestThatRunRefuses) {
  write_manifest("", "may_time_out: [bitmsk]");
  const Finished finished = compare("bitmask", "lanes");
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.err, puzzlebench({"run", "m.yaml"}).err);
  EXPECT_THAT(finished.err, HasSubstr("m.yaml:3: unknown strategy 'bitmsk'"));
}

TEST_F(Compare, FailsOnANewFaultWithoutTiming) {
  for (const auto& [fault, kind] : {std::pair("wrong", "wrong"), std::pair("none", "wrong"),
                                    std::pair("abort", "crash"), std::pair("loop", "timeout")}) {
    write_manifest(fault_at(7, fault), "limits: {time: 300ms}");
    const Finished finished = compare("bitmask", "mine");
    EXPECT_EQ(finished.status, 1) << finished;
    EXPECT_THAT(finished.out, HasSubstr(fmt::format("instance 7 (puzzles.txt:7): {}", kind)));
    EXPECT_THAT(finished.out, ContainsRegex("mine vs bitmask[- ]+fail"));
  }
}

TEST_F(Compare, StopsAtANewTimeOutButNotAtAnOldOne) {
  write_manifest("fault: loop, trigger: '.'", "limits: {time: 100ms}");
  EXPECT_THAT(compare("bitmask", "mine", "--jobs 1").out,
              HasSubstr("1 new failure; 11 instances skipped"));
  write_manifest(fault_at(1, "loop"), "limits: {time: 300ms}");
  EXPECT_THAT(compare("mine", "mine", "--jobs 1").out,
              HasSubstr("1 failure that the baseline has too; timed on 11 of 12"));
}

TEST_F(Compare, ChecksTheRestAfterAChildThatBothSidesLeaveRunning) {
  const std::vector<std::string> puzzles = lines_of(read("puzzles.txt"));
  write("talk", fmt::format(R"(read -r grid
    case $grid in {}) sleep 100 & ;; {}) [ "$1" = new ] && echo 0 && exit ;; esac
    echo "$grid" | '{}' solve sudoku)",
                            puzzles[1], puzzles[4], program));
  write_manifest("", "limits: {time: 500ms}");
  const Finished finished = compare("'sh talk old'", "'sh talk new'", "--jobs 1");
  EXPECT_THAT(finished.out, HasSubstr("1 new failure; 1 failure that the baseline has too"))
      << finished;
}

TEST_F(Compare, CountsTheFailuresThatItDoesNotList) {
  write_manifest("fault: wrong, trigger: '.'");
  EXPECT_THAT(compare("bitmask", "mine").out, HasSubstr("and 2 more"));
}

TEST_F(Compare, GatesOnlyTheAnswersOfACorpusThatSaysSo) {
  write_manifest("sleep_us: 10000", "verdicts_only: true");
  EXPECT_EQ(compare("bitmask", "mine").status, 0);
  EXPECT_EQ(shell("$P run m.yaml --strategy mine --out run").status, 0);
  EXPECT_EQ(result_of(json_report("run"), "mine")["solver_ns_per_instance"], nullptr);
  write_manifest(fault_at(7, "wrong"), "verdicts_only: true");
  EXPECT_EQ(compare("bitmask", "mine").status, 1);
}

TEST_F(Compare, TimesAroundAFaultThatTheBaselineHasToo) {
  write_manifest(fault_at(7, "abort"));
  const Finished finished = compare("mine", "mine");
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.out, HasSubstr("1 failure that the baseline has too; timed on"));
}

TEST_F(Compare, IsInconclusiveWithNothingToTime) {
  write_manifest("fault: wrong");
  const Finished finished = compare("mine", "bitmask", "--format markdown");
  EXPECT_EQ(finished.status, 3) << finished;
  EXPECT_THAT(finished.out, testing::StartsWith("## INCONCLUSIVE"));
}

TEST_F(Compare, ChecksTheAnswersOfTheTimedRounds) {
  write("puzzles.txt", generate("sudoku", "easy", 1));
  write_manifest("fault: wrong_later");
  const Finished finished = compare("bitmask", "mine");
  EXPECT_EQ(finished.status, 1) << finished;
  EXPECT_THAT(finished.out, HasSubstr("the candidate failed while being timed"));
  EXPECT_EQ(compare("mine", "bitmask").status, 3);
}

TEST_F(Compare, FailsAPluginThatIsMissingFromTheCandidate) {
  for (const char* path : {"old/sudoku-bitmask.so", "new/lib/puzzlebench/sudoku-bitmask.so"}) {
    copy_plugin("sudoku-bitmask", path);
  }
  copy_plugin("sudoku-lanes", "old/sudoku-lanes.so");
  copy_plugin("any-exec", "old/any-exec.so");
  copy_plugin("sudoku-naive", "new/lib/puzzlebench/sudoku-naive.so");
  const Finished finished = compare("old", "new");
  EXPECT_EQ(finished.status, 1) << finished;
  EXPECT_THAT(finished.out, HasSubstr("lanes on easy: missing from the candidate"));
  EXPECT_THAT(finished.out, HasSubstr("naive on easy: new in the candidate"));
  EXPECT_THAT(finished.out, HasSubstr("FAILED: 1 of 3 groups."));

  EXPECT_THAT(compare("lanes", "new").out, HasSubstr("lanes on easy: missing from the candidate"));
  write_manifest("", "strategies: [mine, lanes]");
  EXPECT_THAT(compare("old", "new").out, HasSubstr("has a plugin for it: mine on easy."));
  write_manifest("", "strategies: [bitmsk]");
  EXPECT_THAT(compare("old", "new").err, HasSubstr("m.yaml:3: unknown strategy 'bitmsk'"));
}

TEST_F(Compare, LeavesOutAPuzzleThatOnlyOneNameKnows) {
  write("m.yaml",
        read("m.yaml") + "- {name: maps, puzzle: roads, generate: {family: small, count: 2}}");
  const Finished finished = compare("bitmask", "lanes");
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_THAT(finished.out, HasSubstr("do not meet there: maps."));
}

TEST_F(Compare, RefusesBadUsage) {
  write("empty/note.txt", "");
  write("unsolvable.yaml",
        "corpora: [{name: a, puzzle: sudoku, files: [puzzles.txt], expect: unsolvable}]");
  const std::pair<std::string, std::string> cases[] = {
      {"m.yaml --baseline lanes", "MANIFEST --baseline A --candidate B"},
      {"m.yaml --baseline lane --candidate lanes", "did you mean 'lanes'"},
      {"m.yaml --baseline lanes --candidate gone.so", "gone.so: there is no such program, plugin"},
      {"m.yaml --baseline empty --candidate lanes", "empty: holds no plugin"},
      {"m.yaml --baseline lanes --candidate queue", "nothing to compare"},
      {"m.yaml --baseline lanes --candidate lanes --threshold 0.05", "such as 5%"},
      {"m.yaml --baseline lanes --candidate lanes --corpus hard", "unknown corpus"},
      {"m.yaml --baseline lanes --candidate lanes --junit no/r.xml", "no/r.xml"},
      {"unsolvable.yaml --baseline lanes --candidate lanes", "the corpus is at fault"},
      {"--runs empty empty", "holds no run"},
      {"--runs a b --threshold 5%", "excludes"}};
  for (const auto& [arguments, message] : cases) {
    const Finished finished = shell("$P compare " + arguments);
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
}

TEST_F(Compare, LosesNoFileToItsOutput) {
  run_mine("run", "");
  copy_plugin("sudoku-lanes", "old/sudoku-lanes.so");
  shell("ln -s run/journal.jsonl link && cp m.yaml r.md");
  const std::string sides = " --baseline old --candidate lanes";
  const std::pair<std::string, std::string> cases[] = {
      {"compare --output m.yaml" + sides, "m.yaml"},
      {"compare m.yaml --junit ./m.yaml" + sides, "m.yaml"},
      {"compare m.yaml --markdown puzzles.txt" + sides, "puzzles.txt"},
      {"compare m.yaml --output old/sudoku-lanes.so" + sides, "old/sudoku-lanes.so"},
      {"compare m.yaml --markdown r.md --corpus typo" + sides, "r.md"},
      {"compare m.yaml --markdown r.md --junit r.md" + sides, "r.md"},
      {"compare --runs run run --output run/run.json", "run/run.json"},
      {"report run --format csv --output run/journal.jsonl", "run/journal.jsonl"},
      {"report run --output link", "run/journal.jsonl"},
      {"micro m.yaml --benchmark_out=puzzles.txt", "puzzles.txt"},
      {"micro m.yaml --benchmark_filter=typo --benchmark_out=r.md", "r.md"}};
  for (const auto& [arguments, file] : cases) {
    const std::string before = read(file);
    EXPECT_EQ(shell("$P " + arguments).status, 2) << arguments;
    EXPECT_TRUE(read(file) == before) << arguments;
  }
  EXPECT_EQ(shell("$P report run --format html --output run/report.html").status, 0);
}

TEST_F(Compare, GatesRunsOnAnswersInstanceByInstance) {
  run_mine("third", fault_at(3, "wrong"));
  run_mine("ninth", fault_at(9, "wrong"));
  run_mine("slow", "sleep_us: 2000");
  const Finished moved = compare_stored("third", "ninth");
  EXPECT_EQ(moved.status, 1) << moved;
  EXPECT_THAT(moved.out, HasSubstr("1 new failure\n  instance 9 (puzzles.txt:9): wrong"));
  EXPECT_EQ(compare_stored("third", "third").status, 0);

  run_mine("quick", "");
  const Finished slower = compare_stored("quick", "slow");
  EXPECT_EQ(slower.status, 0) << slower;
  EXPECT_THAT(slower.out, HasSubstr("advisory"));
}

TEST_F(Compare, SeesTheHeavierLoadOfAResumedRun) {
  run_mine("whole", "");
  shell("$P run m.yaml --out cut --jobs 1 && sed -i '$d' cut/journal.jsonl");
  shell("$P run m.yaml --out cut --jobs 37 --resume");
  EXPECT_THAT(compare_stored("whole", "cut").out, HasSubstr("37 jobs"));
}

TEST_F(Compare, FailsARunThatLacksCases) {
  run_mine("whole", "");
  shell("cp -r whole cut && sed -i '$d' cut/journal.jsonl");
  const Finished cut = compare_stored("whole", "cut");
  EXPECT_EQ(cut.status, 1) << cut;
  EXPECT_THAT(cut.out, HasSubstr("1 instance missing from the candidate"));
  shell("cp -r whole none && : >none/journal.jsonl");
  for (const char* unfinished : {"cut", "none"}) {
    const Finished finished = compare_stored(unfinished, "whole");
    EXPECT_EQ(finished.status, 3) << finished;
    EXPECT_THAT(finished.out, HasSubstr("the baseline is unfinished"));
    EXPECT_THAT(finished.out + cut.out, testing::Not(HasSubstr("%")));
  }

  write_manifest("", "strategies: [lanes]");
  puzzlebench({"run", "m.yaml", "--out", "other"});
  EXPECT_THAT(compare_stored("whole", "other").out, HasSubstr("mine on easy: missing"));

  write("puzzles.txt", generate("sudoku", "minimal", 12));
  run_mine("changed", "");
  EXPECT_EQ(compare_stored("whole", "changed").status, 3);
}

}  // namespace
}  // namespace puzzlebench

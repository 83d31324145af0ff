// Real plugins and programs that crash, hang, hog and lie. Each fault has to cost one instance.
#include <fmt/format.h>

#include <csignal>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct PlantedFault {
  std::string fault, kind, reason;
};

std::ostream& operator<<(std::ostream& stream, const PlantedFault& planted) {
  return stream << planted.fault;
}

class Containment : public Workbench {
 protected:
  static constexpr int instances = 40;
  static constexpr int culprit = 27;

  void SetUp() override {
    Workbench::SetUp();
    write("puzzles.txt", generate("sudoku", "easy", instances));
    write("solutions.txt", puzzlebench({"solve", "sudoku", "puzzles.txt"}).out);
    trigger_ = lines_of(read("puzzles.txt"))[culprit - 1];
  }

  std::string plugin_with(const std::string& fault) const {
    return fmt::format("{{plugin: '{}', options: {{fault: {}, trigger: '{}'}}}}", faulty_plugin,
                       fault, trigger_);
  }

  std::string program_with(const std::string& fault, const std::string& feed) const {
    return fmt::format("{{command: ['{}', puzzles.txt, solutions.txt, {}, '{}'], feed: {}}}",
                       faulty_program, fault, trigger_, feed);
  }

  // Only a fault that is waited for gets a short limit.
  static void write_manifest(const std::string& solver, bool batch, const std::string& time) {
    write("m.yaml", fmt::format(R"(
limits: {{time: {}, memory: 128MiB}}
strategies: {{mine: {}}}
corpora:
  - {{name: c, puzzle: sudoku, files: [puzzles.txt], strategies: [mine, lanes], chunk: 10, batch: {}}}
)",
                                time, solver, batch));
  }

  static void expect_exact_blame(const std::string& solver, bool batch, const PlantedFault& planted,
                                 const std::string& jobs) {
    write_manifest(solver, batch,
                   planted.kind == "timeout" || planted.fault == "linger" ? "400ms" : "60s");
    const Finished run =
        puzzlebench({"run", "m.yaml", "--out", "run", "--jobs", jobs, "--verdicts-only"});
    ASSERT_EQ(run.status, 1) << run;
    EXPECT_THAT(run.out, HasSubstr(fmt::format("instance {0} (puzzles.txt:{0}): {1}: ", culprit,
                                               planted.kind)));
    EXPECT_THAT(run.out, HasSubstr(planted.reason));
    const nlohmann::json report = json_report("run");
    EXPECT_THAT(failures_of(report), ElementsAre(fmt::format("mine {} {}", culprit, planted.kind)));
    EXPECT_EQ(result_of(report, "mine")["counts"]["verified"], instances - 1);
    EXPECT_EQ(result_of(report, "mine")["solver_ns_per_instance"], nullptr);
    EXPECT_EQ(result_of(report, "lanes")["counts"]["verified"], instances);
    EXPECT_THAT(read(fmt::format("run/failures/c.mine.{}/stderr.txt", culprit)),
                testing::Conditional(planted.fault == "flood", testing::Not(IsEmpty()),
                                     HasSubstr("about to " + planted.fault)));
  }

  std::string trigger_;
};

const std::vector<PlantedFault> shared_faults{{"segfault", "crash", "SIGSEGV"},
                                              {"abort", "crash", "SIGABRT"},
                                              {"kill_group", "crash", "SIGKILL"},
                                              {"loop", "timeout", "no answer in 400 ms"},
                                              {"block", "timeout", "no answer in 400 ms"},
                                              {"linger_and_loop", "timeout", "no answer"},
                                              {"hog", "memory", "more than 128 MiB"},
                                              {"spike", "memory", "more than 128 MiB"},
                                              {"linger", "crash", "left a child process"}};

auto with_shared_faults(std::vector<PlantedFault> faults) {
  faults.insert(faults.end(), shared_faults.begin(), shared_faults.end());
  return testing::Combine(testing::ValuesIn(faults), testing::Bool(), testing::Values("1", "4"));
}

// The fault, whether instances come in batches, and the number of jobs.
using FaultCase = std::tuple<PlantedFault, bool, std::string>;
class FaultyPlugin : public Containment, public testing::WithParamInterface<FaultCase> {};
class FaultyProgram : public Containment, public testing::WithParamInterface<FaultCase> {};

TEST_P(FaultyPlugin, CostsExactlyItsInstance) {
  const auto& [planted, batch, jobs] = GetParam();
  expect_exact_blame(plugin_with(planted.fault), batch, planted, jobs);
}

INSTANTIATE_TEST_SUITE_P(Each, FaultyPlugin,
                         with_shared_faults({{"exit", "crash", "exited with status 0"},
                                             {"throw", "crash", "out of ideas"},
                                             {"flood", "timeout", "no answer"},
                                             {"write_input", "crash", "its process"},
                                             {"forget", "crash", "without setting the status"},
                                             {"refuse", "refused", "cannot answer"},
                                             {"wrong", "wrong", "row 1"},
                                             {"none", "wrong", "it claims no solution"}}));

TEST_P(FaultyProgram, CostsExactlyItsInstance) {
  const auto& [planted, batch, jobs] = GetParam();
  expect_exact_blame(program_with(planted.fault, batch ? "many" : "one"), true, planted, jobs);
}

INSTANTIATE_TEST_SUITE_P(Each, FaultyProgram,
                         with_shared_faults({{"exit", "wrong", "the answer is missing"},
                                             {"throw", "crash", "SIGABRT"},
                                             {"status", "crash", "exited with status 3"},
                                             {"flood", "wrong", "'still thinking'"},
                                             {"endless_line", "wrong", "longer than the limit"},
                                             {"garbage", "wrong", "'no idea' is no answer"},
                                             {"blank_lines", "wrong", "without end"},
                                             {"binary", "wrong", "NUL byte"},
                                             {"silent", "wrong", "the answer is missing"},
                                             {"extra", "wrong", "extra output"},
                                             {"wrong", "wrong", "wrong: "}}));

TEST_F(Containment, UntidyOutputIsRead) {
  trigger_ = ".";
  write_manifest(program_with("untidy", "many"), true, "60s");
  const Finished run = puzzlebench({"run", "m.yaml", "--out", "run", "--verdicts-only"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.out, HasSubstr("its times include process start"));
  EXPECT_EQ(result_of(json_report("run"), "mine")["includes_process_start"], true);
}

TEST_F(Containment, ACrashThatNeedsABatchIsPinnedOnItsInstance) {
  write_manifest(plugin_with("abort_in_company"), true, "60s");
  const Finished run = puzzlebench({"run", "m.yaml", "--out", "run"});
  EXPECT_EQ(run.status, 1) << run;
  EXPECT_THAT(run.out, HasSubstr("as the last of 7 in a row, but not alone"));
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 27 crash"));
}

TEST_F(Containment, ABatchThatHangsIsNotMistakenForASlowOne) {
  write_manifest(plugin_with("block_in_company"), true, "1s");
  EXPECT_EQ(puzzlebench({"run", "m.yaml", "--out", "run"}).status, 1);
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 27 timeout"));
}

// Each instance needs 30 ms of a core that it shares with fifteen others.
TEST_F(Containment, WaitingForACoreIsNoTimeOut) {
  trigger_ = ".";
  write("puzzles.txt", generate("sudoku", "easy", 16));
  write_manifest(plugin_with("work"), false, "300ms");
  const Finished run = shell(
      "sed -i 's/chunk: 10/chunk: 1/' m.yaml; "
      "taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') $P run m.yaml -j 16 --verdicts-only");
  EXPECT_EQ(run.status, 0) << run;
}

TEST_F(Containment, ALaterFaultDoesNotHideALingeringChild) {
  const Words puzzles = lines_of(read("puzzles.txt"));
  write("mine.sh",
        fmt::format("read p; [ $p = {} ] && {{ sleep 600 >/dev/null & }}; [ $p = {} ] && exit 3\n"
                    "echo $p | $P solve sudoku",
                    puzzles[0], puzzles[2]));
  write_manifest("{command: [sh, mine.sh]}", true, "1s");
  EXPECT_EQ(puzzlebench({"run", "m.yaml", "--out", "run"}).status, 1);
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 1 crash", "mine 3 crash"));
}

TEST_F(Containment, AScriptThatCannotStartIsExplained) {
  for (const auto& [script, message] : {std::pair{"#!/bin/sh\r\necho 0\r\n", "ends in CRLF"},
                                        {"#!/absent/python\n", "'/absent/python' is missing"},
                                        {"echo 0\n", "needs a first line"}}) {
    write("mine", script);
    const Finished run =
        shell("chmod +x mine; $P run puzzles.txt --puzzle sudoku --command ./mine");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(Containment, ASlowButHealthyBatchPassesWithAnHonestTime) {
  write_manifest(fmt::format("{{plugin: '{}', options: {{sleep_us: 60000}}}}", faulty_plugin), true,
                 "400ms");
  const Finished run = puzzlebench({"run", "m.yaml", "--out", "run", "--jobs", "4"});
  EXPECT_EQ(run.status, 0) << run;
  const nlohmann::json result = result_of(json_report("run"), "mine");
  EXPECT_EQ(result["replayed"], true);
  // What was measured of its start-up is subtracted, and that has some noise.
  EXPECT_GE(result["solver_ns_per_instance"], 45e6);
}

TEST_F(Containment, AHopelessStrategyIsSkippedAndNotRanked) {
  trigger_ = ".";
  write("m.yaml", fmt::format(R"(
limits: {{time: 20ms, timeouts: 2}}
strategies: {{mine: {}}}
corpora: [{{name: c, puzzle: sudoku, files: [puzzles.txt], strategies: [mine], may_time_out: [mine]}}]
)",
                              plugin_with("loop")));
  const Finished run = puzzlebench({"run", "m.yaml", "--out", "run", "--jobs", "1"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.out, HasSubstr("2 timeout, 38 skipped"));
  EXPECT_THAT(run.out, HasSubstr("> 20.0 ms"));
  EXPECT_EQ(result_of(json_report("run"), "mine")["rank"], nullptr);
  EXPECT_THAT(failures_of(json_report("run")), IsEmpty());
}

// TearDown is what finds a process that is left.
TEST_F(Containment, NothingOutlivesAKilledRunner) {
  write("hang.sh", "setsid sleep 600 & touch started; sleep 600");
  const pid_t runner =
      start({program, "run", "puzzles.txt", "--puzzle", "sudoku", "--command", "sh hang.sh"});
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("started"); }));
  kill(runner, SIGKILL);
  EXPECT_EQ(finish(runner).status, 128 + SIGKILL);
}

TEST_F(Containment, PeakMemoryIsEachStrategysOwn) {
  write("m.yaml", fmt::format("strategies: {{mine: {}}}\ncorpora: [{{name: c, puzzle: sudoku, "
                              "files: [puzzles.txt], strategies: [mine, bitmask]}}]",
                              plugin_with("spike")));
  ASSERT_EQ(puzzlebench({"run", "m.yaml", "--out", "run", "--verdicts-only"}).status, 0);
  const nlohmann::json report = json_report("run");
  EXPECT_GE(result_of(report, "mine")["peak_memory_bytes"], 140 << 20);
  EXPECT_LT(result_of(report, "bitmask")["peak_memory_bytes"], 70 << 20);
}

TEST_F(Containment, APluginThatCannotBeLoadedIsExplained) {
  for (const auto& [flaw, message] :
       {std::pair{"NO_SYMBOL", "does not export the symbol pb_plugin_v1"},
        {"OTHER_VERSION", "another ABI version"},
        {"SMALL_STRUCT", "too small for ABI version 1"},
        {"CRASH_AT_LOAD", "crashed while loading"},
        {"DECLINES", "no licence to solve"},
        {"ABSENT", "No such file"}}) {
    const std::string plugin = fmt::format("{}/tests/plugins/unloadable-{}.so", build_dir, flaw);
    const Finished run =
        puzzlebench({"run", "puzzles.txt", "--puzzle", "sudoku", "--plugin", plugin});
    EXPECT_EQ(run.status, 2) << flaw;
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr(plugin), HasSubstr(message)));
    EXPECT_FALSE(std::filesystem::exists("out")) << flaw;
  }
}

}  // namespace
}  // namespace puzzlebench

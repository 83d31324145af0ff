// No lost work: interrupts, kills, torn journals, full disks and shards.
#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "core/base/random.hpp"
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;

// A run of a third of a second in 60 chunks, in which one solver is sometimes wrong.
class LongRun : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    write("puzzles.txt", generate("sudoku", "small", 200));
    std::filesystem::copy_file(faulty_plugin, "mine.so");
    write("m.yaml", R"(
strategies: {mine: {plugin: mine.so, options: {fault: none, trigger: '123', sleep_us: 2000}}}
corpora:
  - {name: read, puzzle: sudoku, files: [puzzles.txt], strategies: [mine, lanes], chunk: 5}
  - {name: made, puzzle: sudoku, generate: {family: small, count: 100}, task: count, shuffle: 3,
     strategies: [mine], chunk: 5}
)");
  }

  static Words run_into(const std::string& directory, const Words& more = {}) {
    Words words{program, "run", "m.yaml", "--jobs", "2", "--out", directory, "--verdicts-only"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  static Finished resume() { return finish(start(run_into("run", {"--resume"}))); }

  static std::string verdicts_in(const nlohmann::json& report) {
    std::string verdicts = report["complete"].dump();
    for (const nlohmann::json& result : report["results"]) verdicts += result["counts"].dump();
    for (const std::string& failure : failures_of(report)) verdicts += failure + '\n';
    return verdicts;
  }

  static std::string unbroken_verdicts() {
    EXPECT_EQ(finish(start(run_into("unbroken"))).status, 1);
    return verdicts_in(json_report("unbroken"));
  }

  static bool has_begun() {
    std::error_code absent;
    return std::filesystem::file_size("run/journal.jsonl", absent) > 0 && !absent;
  }

  // The solver hangs on the 150th puzzle until the file "go" exists.
  static pid_t start_stalling_run() {
    write("stall.sh", R"sh(given=$(cat) hard=$(sed -n 150p puzzles.txt)
while echo "$given" | grep -qF "$hard" && [ ! -e go ]; do touch stalled; sleep 0.01; done
echo "$given" | "$P" solve sudoku --jobs 1)sh");
    write("m.yaml",
          "limits: {time: 1h}\nstrategies: {mine: {command: [sh, stall.sh], feed: many}}\n"
          "corpora: [{name: c, puzzle: sudoku, files: [puzzles.txt], strategies: [mine], chunk: "
          "40}]");
    const pid_t runner = start(run_into("run"));
    EXPECT_TRUE(eventually([] { return has_begun() && std::filesystem::exists("stalled"); }));
    return runner;
  }
};

// PUZZLEBENCH_KILLS sets the number of trials.
TEST_F(LongRun, ResumesAfterAKillAtAnyMoment) {
  const std::string expected = unbroken_verdicts();
  const char* const trials = std::getenv("PUZZLEBENCH_KILLS");
  for (int seed = 0; seed < (trials != nullptr ? std::stoi(trials) : 4); ++seed) {
    std::filesystem::remove_all("run");
    const pid_t runner = start(run_into("run"));
    std::this_thread::sleep_for(std::chrono::microseconds(Random(seed).below(400'000)));
    kill(runner, SIGKILL);
    finish(runner);
    const Finished resumed = resume();
    EXPECT_EQ(resumed.status, 1) << "seed " << seed << ": " << resumed;
    EXPECT_EQ(verdicts_in(json_report("run")), expected) << "seed " << seed;
  }
}

TEST_F(LongRun, ResumesAfterATornOrDamagedJournal) {
  const std::string expected = unbroken_verdicts();
  std::filesystem::rename("unbroken", "run");
  std::string journal = read("run/journal.jsonl");
  journal.replace(journal.find("verified"), 8, "disputed");
  write("run/journal.jsonl", journal.substr(0, journal.size() * 2 / 3) + std::string(50, '\0'));
  const Finished partial = puzzlebench({"report", "run"});
  EXPECT_EQ(partial.status, 1);
  EXPECT_THAT(partial.out, HasSubstr("INCOMPLETE"));
  EXPECT_EQ(resume().status, 1);
  EXPECT_EQ(verdicts_in(json_report("run")), expected);
}

// A limit on file size makes writes fail part-way, as a full disk does.
TEST_F(LongRun, ResumesAfterAFullDisk) {
  const std::string expected = unbroken_verdicts();
  const Finished full = shell("ulimit -f 32; $P run m.yaml --out run --verdicts-only");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("run/journal.jsonl: File too large"));
  EXPECT_FALSE(std::filesystem::exists("run/report.html")) << "a page that is cut short";
  EXPECT_EQ(resume().status, 1);
  EXPECT_EQ(verdicts_in(json_report("run")), expected);
}

TEST_F(LongRun, AnInterruptLeavesAPartialReport) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    shell("rm -rf run stalled go");
    const pid_t runner = start_stalling_run();
    kill(runner, signal);
    const Finished stopped = finish(runner);
    EXPECT_EQ(stopped.status, 130);
    EXPECT_THAT(stopped.out, HasSubstr("INCOMPLETE: a partial report"));
    EXPECT_EQ(json_report("run")["complete"], false);
    write("go", "");
    EXPECT_EQ(resume().status, 0);
    EXPECT_EQ(result_of(json_report("run"), "mine")["instances"], 200);
  }
}

TEST_F(LongRun, BlamesNoSolverWhenSigtermReachesItsWorkerFirst) {
  write("stop.sh", R"sh([ -e stopped ] || { touch stopped; kill $PPID; exit; }
exec "$P" solve sudoku --jobs 1)sh");
  write("m.yaml",
        "strategies: {mine: {command: [sh, stop.sh], feed: many}}\n"
        "corpora: [{name: c, puzzle: sudoku, files: [puzzles.txt], strategies: [mine], chunk: 8}]");
  const pid_t runner = start(run_into("run"));
  ASSERT_TRUE(eventually([] { return std::filesystem::exists("stopped"); }));
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  kill(runner, SIGTERM);
  finish(runner);
  EXPECT_EQ(resume().status, 0);
}

TEST_F(LongRun, KeepsPartOfAChunkThatIsSlow) {
  write("puzzles.txt", generate("sudoku", "easy", 200));
  for (const char* batch : {"true", "false"}) {
    std::filesystem::remove_all("run");
    write("m.yaml", fmt::format(R"(
strategies: {{mine: {{plugin: mine.so, options: {{sleep_us: 20000}}}}}}
corpora: [{{name: c, puzzle: sudoku, files: puzzles.txt, strategies: [lanes, mine], chunk: 200, batch: {}}}]
)",
                                batch));
    const pid_t runner = start(run_into("run"));
    ASSERT_TRUE(eventually(has_begun));
    kill(runner, SIGKILL);
    finish(runner);
    const nlohmann::json first = nlohmann::json::parse(lines_of(read("run/journal.jsonl")).at(0));
    EXPECT_LT(first["chunk"]["size"], 200);
    EXPECT_EQ(resume().status, 0);
    const nlohmann::json result = result_of(json_report("run"), "mine");
    EXPECT_EQ(result["counts"]["verified"], 200);
    // On a crowded machine, a little of a sleep passes for a wait for a core.
    EXPECT_GE(result["solver_ns_at_most"], 15e6);
  }
}

TEST_F(LongRun, TwoRunsCannotWriteOneJournal) {
  const pid_t runner = start_stalling_run();
  const Finished second = resume();
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another run is writing"));
  write("go", "");
  EXPECT_EQ(finish(runner).status, 0);
}

TEST_F(LongRun, NeverOverwritesOrResumesAnotherPlan) {
  write("site/report.html", "mine");
  EXPECT_EQ(finish(start(run_into("site"))).status, 2);
  EXPECT_EQ(read("site/report.html"), "mine");

  ASSERT_EQ(resume().status, 1);
  const std::string journal = read("run/journal.jsonl");
  EXPECT_EQ(resume().status, 1);
  EXPECT_THAT(finish(start(run_into("run"))).err, HasSubstr("holds a run already"));
  EXPECT_THAT(finish(start(run_into("run", {"--shard", "1/2"}))).err,
              HasSubstr("holds another run"));
  for (const auto& [file, addition, message] :
       {std::tuple{"puzzles.txt", std::string(81, '.'), "corpus 'read' has changed"},
        {"m.yaml", "limits: {time: 3s}", "the manifest or the options"},
        {"mine.so", "more", "strategy 'mine' has changed"}}) {
    const std::string original = read(file);
    write(file, original + addition);
    const Finished refused = resume();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(message));
    write(file, original);
  }
  EXPECT_EQ(read("run/journal.jsonl"), journal);
}

TEST_F(LongRun, ShardsAddUpToTheUnshardedRun) {
  const std::string expected = unbroken_verdicts();
  for (const auto& [directory, shard] : {std::pair{"ab", "1/3"}, {"ab", "3/3"}, {"c", "2/3"}}) {
    EXPECT_LE(finish(start(run_into(directory, {"--shard", shard}))).status, 1);
  }
  const Finished merged = puzzlebench({"report", "c", "ab", "--format", "json"});
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(verdicts_in(nlohmann::json::parse(merged.out)), expected);

  finish(start(run_into("other", {"--shard", "2/3", "--corpus", "made"})));
  for (const auto& [directories, message] : {std::pair{"ab", "shard 2 of 3 is missing"},
                                             {"ab c c", "the same shard"},
                                             {"ab other", "not the same run"},
                                             {"ab c unbroken", "the number of shards differs"}}) {
    const Finished refused = shell(fmt::format("$P report {}", directories));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_THAT(shell(R"(sed -i 's/"cpu": "/&Other /' c/run-2-of-3.json; $P report ab c)").out,
              HasSubstr("pooled from unlike CPUs"));
}

}  // namespace
}  // namespace puzzlebench

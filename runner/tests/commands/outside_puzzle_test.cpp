// Puzzles whose rules are a user's own.
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// An even number has its half for a solution, and an odd one has none.
class OutsideRules : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    write("rules.py",
          "def check(instance, answer):\n"
          "    return None if 2 * int(answer) == int(instance) else 'it is not half'\n");
    write("half.py", "def solve(text):\n    return None if int(text) % 2 else int(text) // 2\n");
    write("half.awk", "{ print $1 % 2 ? \"none\" : $1 / 2 }");
    write("in.txt", "4\n7\n\n0\n10\n");
  }

  static Finished run(const std::string& puzzle, const std::string& strategies,
                      const std::string& corpus = "files: in.txt",
                      const std::string& options = "--verdicts-only") {
    write("m.yaml", "puzzles:\n  half: {" + puzzle + "}\nstrategies: {" + strategies +
                        "}\ncorpora: [{name: c, puzzle: half, " + corpus + "}]\n");
    return shell("rm -rf run; $P run m.yaml --out run " + options);
  }

  static int count(const std::string& strategy, const std::string& outcome) {
    return result_of(json_report("run"), strategy)["counts"][outcome];
  }

  const std::string rules_ = "python: rules.py, no_solution: none";
  const std::string function_ = "py: {python: 'half.py:solve'}";
  const std::string awk_ = "awk: {command: [awk, -f, half.awk], feed: many}";
};

TEST_F(OutsideRules, ASlowStartHidesNoSlowdownWithoutAnEasiestInstance) {
  write("in.txt", "2\n4\n6\n8\n");
  write("slow.py", R"(import time
time.sleep(0.2)
def wait(instance, seconds):
    time.sleep(seconds)
    return int(instance) // 2
def old(instance): return wait(instance, 0.0002)
def new(instance): return wait(instance, 0.01)
)");
  run(rules_, "old: {python: 'slow.py:old'}, new: {python: 'slow.py:new'}");
  const Finished gate = shell("$P compare m.yaml --baseline old --candidate new");
  EXPECT_EQ(gate.status, 1) << gate;
}

TEST_F(OutsideRules, NoSolutionIsAgreedOnlyWithTheReference) {
  const std::string all = function_ + ", " + awk_ + ", one: {command: [awk, -f, half.awk]}";
  EXPECT_EQ(run(rules_, all).status, 3);
  EXPECT_EQ(run(rules_ + ", reference: py", function_).status, 3);
  EXPECT_EQ(run(rules_ + ", reference: py", all).status, 0);
  for (const char* strategy : {"py", "awk", "one"}) {
    EXPECT_EQ(count(strategy, "verified"), 3) << strategy;
    EXPECT_EQ(count(strategy, "agreed"), 1) << strategy;
  }
  EXPECT_EQ(run(rules_ + ", reference: py", all, "files: in.txt, strategies: awk").status, 0);
}

TEST_F(OutsideRules, ASolutionRefutesEvenTheReference) {
  run(rules_ + ", reference: nay",
      function_ + ", nay: {command: [echo, none]}, two: {command: [echo, 2]}");
  EXPECT_THAT(failures_of(json_report("run")),
              testing::UnorderedElementsAre("nay 1 wrong", "nay 3 wrong", "nay 4 wrong",
                                            "two 2 wrong", "two 3 wrong", "two 4 wrong"));
}

TEST_F(OutsideRules, AReproducerReplaysAfterTheProjectHasMoved) {
  run(rules_ + ", reference: py", function_ + ", nay: {command: [echo, none]}");
  const Finished replay =
      shell("mkdir away; mv *.py run away; cd away; $P run run/failures/c.nay.1/replay.yaml");
  EXPECT_EQ(replay.status, 1) << replay;
  EXPECT_THAT(replay.out, HasSubstr("it claims no solution, but the instance has a solution"));
}

TEST_F(OutsideRules, ADroppedAnswerIsBlamedOnItsInstance) {
  write("half.awk", "$1 != 7 { print $1 / 2 }");
  write("rules.py", "def check(i, a):\n    return None if a == str(int(i) // 2) else 'no'\n");
  run(rules_, awk_, "files: in.txt, chunk: 4");
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("awk 2 wrong"));
}

TEST_F(OutsideRules, TextOfAnyShapeAndLengthArrivesWhole) {
  write("in.txt", "  a\\n\tb \r\n c\n\n\n3000000\n\n5\n");
  write("half.py",
        "def solve(text):\n    return 'x' * int(text) if text[0] != ' ' else text[::-1]\n");
  write("rules.py",
        "from half import solve\n"
        "def check(instance, answer):\n"
        "    assert instance in ('  a\\\\n\\tb \\n c\\n', '3000000\\n', '5\\n')\n"
        "    return None if answer == solve(instance).rstrip() else 'no'\n");
  write("main.py", "import sys, half\nprint(half.solve(sys.stdin.read()))\n");
  EXPECT_EQ(
      run("python: rules.py, records: blocks", function_ + ", main: {command: [python3, main.py]}",
          "files: in.txt, chunk: 2", "-j1")
          .status,
      0);
  EXPECT_EQ(count("py", "verified") + count("main", "verified"), 6);
  EXPECT_THAT(
      run("python: rules.py, records: files", "flood: {command: [yes, a-line-that-is-long-enough]}")
          .out,
      HasSubstr("longer than the limit of 64 MiB"));
}

TEST_F(OutsideRules, TwoTextsMayBeOneSolution) {
  write("in.txt", "4\n");
  EXPECT_EQ(
      run(rules_, function_ + ", padded: {command: [echo, '02']}", "files: in.txt, expect: unique")
          .status,
      0);
}

TEST_F(OutsideRules, FaultsInPythonAreTheirOwn) {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1 / 0", "raised ZeroDivisionError at rules.py:4"},
           {"return True", "returned True, but must return None"},
           {"raise SystemExit(0)", "raised SystemExit"},
           {"os._exit(5)", "exited with status 5"},
           {"while True: pass", "took more than the limit of 1s"},
           {"hog = b'x' * (300 << 20); time.sleep(9)", "used more than the limit"}}) {
    write("rules.py",
          "import os, time\ndef check(instance, answer):\n  if answer == '5':\n    " + body);
    const Finished refused =
        run(rules_ + ", limits: {time: 1s, memory: 100MiB}", function_, "files: in.txt, chunk: 4");
    EXPECT_EQ(refused.status, 2) << body;
    EXPECT_THAT(refused.err, HasSubstr("the rules of 'half' are at fault: the checker " + cause));
    EXPECT_THAT(refused.err, HasSubstr("the answer '5' to the instance '10'"));
  }
  write("rules.py", "def check(:");
  EXPECT_THAT(run(rules_, function_).err, HasSubstr("loading rules.py raised SyntaxError"));
  write("rules.py", "");
  EXPECT_THAT(run(rules_, function_).err, HasSubstr("has no function check"));
}

TEST_F(OutsideRules, AProgramMayCheck) {
  const std::string program_rules =
      R"(check: [sh, check.sh, "{input}.txt", "{answer}"], no_solution: none, limits: {time: 500ms})";
  write("check.sh", R"sh([ $(($(cat "$2") * 2)) = $(cat "$1") ] || { echo no good; exit 1; })sh");
  EXPECT_THAT(run(program_rules, "two: {command: [echo, 2]}").out, HasSubstr("no good"));
  EXPECT_EQ(count("two", "verified"), 1);
  for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
           {"echo oops >&2; exit 1", "exited with status 1, after printing: oops"},
           {"echo no; exit 3", "exited with status 3"},
           {"sleep 100 & sleep 100", "took more than the limit"}}) {
    write("check.sh", script);
    const Finished refused = run(program_rules, function_);
    EXPECT_EQ(refused.status, 2) << script;
    EXPECT_THAT(refused.err, HasSubstr("the checker " + cause));
  }
}

TEST_F(OutsideRules, ARunDoesNotResumeUnderOtherRules) {
  run(rules_, function_);
  EXPECT_EQ(shell("$P run m.yaml --out run --verdicts-only --resume").status, 3);
  EXPECT_EQ(
      shell("echo '# new' >> rules.py; $P run m.yaml --out run --verdicts-only --resume").status,
      2);
}

TEST_F(OutsideRules, MayGenerateAndPickTheAnswerOut) {
  write("rules.py", read("rules.py") +
                        "def generate(random, size=5, odd=False):\n"
                        "    return str(2 * random.randrange(size) + odd)\n"
                        "def extract(instance, output):\n    return output.split()[-1]\n");
  const std::string chatty =
      R"(chatty: {command: [awk, '{ print "hello"; print "half:", $1 / 2 }']})";
  EXPECT_EQ(run(rules_, chatty, "generate: {count: 3, size: [10, 1000]}").status, 0);
  EXPECT_EQ(json_report("run")["results"].size(), 2);
  EXPECT_EQ(shell("$P generate m.yaml:half --count 2 --size 1 --set odd=true").out, "1\n1\n");
  EXPECT_THAT(run(rules_, chatty, "files: in.txt, copies: 3").err,
              HasSubstr("needs a function isomorph()"));
}

TEST_F(OutsideRules, CheckJudgesAFileOrAFolderOfAnswers) {
  run(rules_ + ", reference: py", function_);
  const auto check = [](const std::string& answers) {
    return shell("printf '" + answers + "' | $P check m.yaml in.txt -");
  };
  EXPECT_EQ(check(R"(2\nnone\n0\n5\n)").status, 0);
  EXPECT_THAT(check(R"(2\nnone\nnone\n6\n)").out, HasSubstr("2 wrong"));
  EXPECT_THAT(check(R"(2\nnone\n0\n)").out, HasSubstr("the answer is missing"));
  EXPECT_THAT(check(R"(2\nnone\n0\n5\n5\n)").out, HasSubstr("an extra answer"));
  write("m.yaml", "puzzles: {half: {python: rules.py, records: files}}");
  shell("mkdir i a; for n in 2 10; do echo $n > i/$n; echo $((n / 2)) > a/$n; done");
  EXPECT_THAT(shell("$P check m.yaml i a").out, HasSubstr("PASSED: 2 verified"));
}

TEST_F(OutsideRules, APluginDeclaresThePuzzlesName) {
  write("half.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "core/abi/plugin.h"
static void run(void* self, const pb_batch* batch) {
  char text[32] = {0};
  memcpy(text, batch->input + batch->instances->offset, batch->instances->size);
  const int is_even = atoi(text) % 2 == 0;
  sprintf((char*)batch->output + batch->slots->offset, "%d", atoi(text) / 2);
  *batch->claims = (pb_claim){is_even, PB_ANSWERED, is_even};
}
const pb_plugin* pb_plugin_v1(void) {
  static const char *formats[] = {"half", NULL}, *tasks[] = {"solve", NULL};
  static const pb_plugin plugin = {sizeof plugin, 1, "c", "1", "c", formats, tasks, .run = run};
  return &plugin;
})");
  ASSERT_EQ(shell("cc -shared -fPIC -I'" + source_dir + "' half.c -o half.so").status, 0);
  EXPECT_EQ(run(rules_ + ", reference: py", function_ + ", c: {plugin: half.so}").status, 0);
  EXPECT_EQ(count("c", "verified"), 3);
}

TEST_F(OutsideRules, TheManualsBugIsCaughtAndShrunk) {
  shell(R"(awk '/^`[a-z.]+`:$/ { split($0, part, "`"); file = part[2] }
                /^```/ { if (inside) file = ""; inside = !inside; next }
                inside && file { print > file }' ')" +
        source_dir + "/docs/adding-a-puzzle.md'");
  EXPECT_EQ(shell("$P run bench.yaml --out run --verdicts-only").status, 1);
  EXPECT_GT(count("greedy", "wrong"), 0);
  EXPECT_EQ(count("table", "verified") + count("table", "agreed"), 200);
  const Finished shrunk = shell(
      "$P shrink $(ls -d run/failures/* | head -1) >&2; cat run/failures/*/shrunk.txt | wc -w");
  EXPECT_LE(std::stoi(shrunk.out), 5) << shrunk;
  EXPECT_GE(std::stoi(shrunk.out), 4) << shrunk;
}

TEST_F(OutsideRules, TheQueensExamplePasses) {
  const Finished ran =
      shell("$P run '" + source_dir + "/puzzles/queens/bench.yaml' --out run --corpus boards/n=8");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_GT(count("tightest", "agreed"), 0);
  EXPECT_GT(result_of(json_report("run"), "rows")["solver_ns_per_instance"], 0);
}

TEST_F(OutsideRules, TheCnfExamplePassesAndCatchesAFalseModel) {
  if (shell("command -v cadical && command -v minisat && command -v picosat").status != 0) {
    GTEST_SKIP() << "it needs the packages cadical, minisat and picosat";
  }
  shell("cp '" + source_dir +
        "'/puzzles/cnf/* .; sed -i 's/count: 20, variables: 150/count: 6, variables: 40/' "
        "bench.yaml");
  const Finished ran = shell("$P run bench.yaml --out run --verdicts-only");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("agreed"));
  write("f.cnf", "c two clauses\np cnf 2 2\n1 2 0\n-1\n0\n");
  EXPECT_EQ(shell("echo 'v -1 2 0' | $P check bench.yaml f.cnf -").status, 0);
  EXPECT_THAT(shell("echo 'v 1 2 0' | $P check bench.yaml f.cnf -").out,
              HasSubstr("clause 2 is false"));
  EXPECT_THAT(shell("echo 'v 1 -1 0' | $P check bench.yaml f.cnf -").out,
              HasSubstr("both true and false"));
}

}  // namespace
}  // namespace puzzlebench

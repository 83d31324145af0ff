// Programs that talk as public solvers do, each both right and subtly wrong.
#include <fmt/format.h>

#include <csignal>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Talker {
  std::string name;
  std::string keys;    // Of its strategy. Its script is ./talk.
  std::string script;  // In which `solve` turns canonical lines into canonical answers.
  std::string fitted;  // What `init` has to find, if it can.
};

std::ostream& operator<<(std::ostream& stream, const Talker& talker) {
  return stream << talker.name;
}

const std::vector<Talker> talkers{
    {"boxed_with_sentences", "feed: many, no_solution: No way.",
     R"(echo Solver 1.0; solve | sed -E 's/^0$/No way./; s/([1-9]{3})(...)(...)/\1 | \2 | \3\n/g')",
     "no_solution: 'No way.'"},
    {"running_number", "feed: many, no_solution_match: '^Invalid: no solution'",
     R"(solve | awk '{print $0 == "0" ? "Invalid: no solution to # " NR : NR ": " $0}')",
     R"(no_solution_match: '^Invalid: no solution to # \S+$')"},
    {"echo_and_count", "feed: many",
     R"(cat > "in$$"; solve < "in$$" | sed 's/^0$/0:/; /:/!s/^/1:/' | paste -d: "in$$" -; rm "in$$")",
     "feed: many"},
    {"two_files", R"(feed: many, no_solution: "", input: {blank: "0", header: "{count}"},
         command: [./talk, "{input}", "{output}"])",
     R"sh(! grep -q '\.' "$1" && [ "$(head -1 "$1")" = "$(sed 1d "$1" | wc -l)" ] || exit 2
        sed 1d "$1" | solve | sed 's/^0$//' > "$2"; echo 0.001 s)sh",
     R"(input: {blank: 0, header: "{count}"})"},
    {"silent_with_status", R"(feed: many, no_solution: "", statuses: [1])",
     "solve | grep -v '^0$'; exit 1", "statuses: [0, 1]"},
    {"argument", R"(command: [./talk, -p, "{instance}"], no_solution_status: 3)",
     R"([ "$1" = -p ] && [ $# = 2 ] || { echo usage: talk -p PUZZLE; exit 2; }
        echo "$2" | solve | grep -v '^0$' || exit 3)",
     "no_solution_status: 3"},
    {"spaced_rows_in_a_named_file", R"(command: [./talk, "{input}.matrix"], no_solution: Failed,
         input: {layout: rows, separator: " ", blank: "0"})",
     R"sh(case $1 in *".matrix") ;; *) exit ;; esac
        [ "$(grep -cE '^([0-9] ){8}[0-9]$' "$1")" = 9 ] || exit
        cat "$1"; echo; solve < "$1" | sed 's/^0$/Failed/' | fold -w9; echo Iterations=46)sh",
     R"("{input}.matrix")"},
    {"titled_rows", R"(feed: many, input: {layout: rows, title: "% {number}", gap: false})",
     R"(awk 'NR % 10 == 1 && $0 != "% " (NR + 9) / 10 {exit} NR % 10 != 1' | solve)", "gap: false"},
    {"environment", "env: {MODE: fast, LC_ALL: C}", R"([ "$MODE" = fast ] && solve)"},
    {"converters", R"(encode: [rev], decode: [sh, -c, 'test -s "$0" && tr a-j 0-9', "{input}"])",
     "rev | solve | tr 0-9 a-j"},
};

class Conventions : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    const Words easy = lines_of(generate("sudoku", "easy", 3));
    const Words none = lines_of(generate("sudoku", "unsolvable", 2));
    write("puzzles.txt",
          fmt::format("{}\n{}\n{}\n{}\n{}\n", easy[0], none[0], easy[1], easy[2], none[1]));
    third_solution_ = puzzlebench({"solve", "sudoku"}, easy[1]).out.substr(0, 81);
  }

  // It swaps the last two cells of any solution that the pattern matches.
  static void write_script(const std::string& script, const std::string& spoiled = "^$") {
    write("talk",
          fmt::format(
              "#!/bin/sh\nsolve() {{ '{}' solve sudoku | sed -E '/{}/s/(.)(.)$/\\2\\1/'; }}\n{}\n",
              program, spoiled, script));
    std::filesystem::permissions("talk", std::filesystem::perms::owner_all);
  }

  static Finished run(const std::string& keys, const Words& options = {"--verdicts-only"}) {
    const bool has_solver =
        keys.find("command:") != std::string::npos || keys.starts_with("python");
    write(
        "m.yaml",
        fmt::format("strategies: {{mine: {{{}{}}}}}\n"
                    "corpora: [{{name: c, puzzle: sudoku, files: puzzles.txt, strategies: mine}}]",
                    has_solver ? "" : "command: ./talk, ", keys));
    std::filesystem::remove_all("run");
    Words arguments{"run", "m.yaml", "--out", "run"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return puzzlebench(arguments);
  }

  std::string third_solution_;
};

class Talking : public Conventions, public testing::WithParamInterface<Talker> {};

TEST_P(Talking, IsUnderstoodWhenRightAndCaughtWhenWrong) {
  write_script(GetParam().script);
  const Finished right = run(GetParam().keys);
  EXPECT_EQ(right.status, 0) << right;
  EXPECT_EQ(result_of(json_report("run"), "mine")["counts"]["verified"], 3);

  write_script(GetParam().script, third_solution_);
  EXPECT_EQ(run(GetParam().keys).status, 1);
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 3 wrong"));
  const Finished replay =
      puzzlebench({"run", "run/failures/c.mine.3/replay.yaml", "--out", "again"});
  EXPECT_EQ(replay.status, 1) << replay;
  EXPECT_THAT(replay.out, HasSubstr("row 9"));
}

INSTANTIATE_TEST_SUITE_P(Each, Talking, testing::ValuesIn(talkers));

class Fitting : public Talking {};

TEST_P(Fitting, GivesAManifestThatWorks) {
  write_script(GetParam().script);
  const Finished init = puzzlebench({"init", "sudoku", "--", "./talk"});
  ASSERT_EQ(init.status, 0) << init;
  EXPECT_THAT(init.out, HasSubstr(GetParam().fitted));
  EXPECT_THAT(init.err, IsEmpty());
  write("fitted.yaml", init.out);
  const Finished checked = puzzlebench({"run", "fitted.yaml", "--out", "run", "--verdicts-only"});
  EXPECT_EQ(checked.status, 0) << checked << init;
  EXPECT_EQ(json_report("run")["results"].size(), 3);
}

INSTANTIATE_TEST_SUITE_P(Each, Fitting, testing::ValuesIn(talkers.begin(), talkers.end() - 2));

TEST_F(Conventions, InitNeverFitsAWrongSolverAndLeavesNoLitter) {
  for (const char* spoiled : {"..", "^9"}) {
    write_script("touch litter; [ $# = 0 ] && solve", spoiled);
    const Finished init = puzzlebench({"init", "sudoku", "--", "./talk"});
    EXPECT_EQ(init.status, 1) << init;
    EXPECT_THAT(init.out, IsEmpty());
    EXPECT_THAT(init.err, HasSubstr("It gave a wrong answer"));
    EXPECT_FALSE(std::filesystem::exists("litter"));
  }
}

TEST_F(Conventions, InitChangesNoneOfTheUsersFiles) {
  write_script(
      "cat data/table >/dev/null || exit 9; echo lost | tee solution.txt data/table data/new >&2; "
      "solve");
  shell("mkdir data; echo precious | tee solution.txt data/table");
  EXPECT_EQ(puzzlebench({"init", "sudoku", "--", "./talk"}).status, 0);
  EXPECT_EQ(shell("cat solution.txt data/*").out, "precious\nprecious\n");
}

TEST_F(Conventions, AFunctionMayGiveNarrowRowsOrGenerateItsSolutions) {
  write("mine.py",
        "def rows(text):\n    return ['.*', '..']\n"
        "def each(text):\n    while text[0] == '.':\n        yield '1234341221434321'\n");
  write("board.txt", "2 2 1\n1.\n11\n");
  write("grids.txt", ".234341221434321\n11..............\n");
  const std::string run = "$P run --verdicts-only ";
  EXPECT_EQ(shell(run + "board.txt --puzzle minesweeper --python mine.py:rows").status, 0);
  EXPECT_EQ(shell(run + "grids.txt --puzzle sudoku --python mine.py:each").status, 0);
}

TEST_F(Conventions, InitTakesNoFalseGridForAWayToSayNoSolution) {
  write_script(fmt::format("solve | sed 's/^0$/{}/'", third_solution_));
  const Finished init = puzzlebench({"init", "sudoku", "--name", "a: b", "--", "./talk"});
  EXPECT_THAT(init.out, Not(HasSubstr("no_solution")));
  EXPECT_THAT(init.err, HasSubstr("fails on the corpus unsolvable"));
  write("fitted.yaml", init.out);
  EXPECT_EQ(puzzlebench({"run", "fitted.yaml", "--out", "run", "--corpus", "unsolvable"}).status,
            1);
}

TEST_F(Conventions, InitFindsAWrongAnswerBehindATimeOut) {
  write_script(fmt::format(R"(grids=$(cat); case $grids in *{}*) exec sleep 100 ;; esac
                              echo "$grids" | sed -E 's/^[1-9]+$/{}/' | solve)",
                           std::string(81, '.'), third_solution_));
  const Finished init = puzzlebench({"init", "sudoku", "--", "./talk"});
  EXPECT_THAT(init.out, HasSubstr("may_time_out")) << init;
  EXPECT_THAT(init.err, HasSubstr("fails on the corpus edge"));
}

TEST_F(Conventions, InitFitsAMinesweeperProgramThatTakesNoHeader) {
  write_script(fmt::format(R"(rows=$(cat); case $rows in *" "* | *.*) exit 2 ;; esac
                              echo "$rows" | '{}' solve minesweeper | tr '*' x)",
                           program));
  const Finished init = puzzlebench({"init", "minesweeper", "--", "./talk"});
  EXPECT_THAT(init.out, HasSubstr(R"(input: {blank: "#", layout: rows})")) << init;
  write("fitted.yaml", init.out);
  const Finished checked = puzzlebench({"run", "fitted.yaml", "--out", "run", "--verdicts-only"});
  EXPECT_EQ(checked.status, 0) << checked << init;
}

TEST_F(Conventions, GivingUpIsNoClaim) {
  for (const auto& [keys, says] :
       {std::pair("feed: many, gave_up_match: '\\?'", "sed 's/^0$/???,???,???,/'"),
        {"feed: many, gave_up: Too hard", "sed 's/^0$/Too hard/'"},
        {"gave_up: ''", "sed 's/^0$//'"},
        {"gave_up_status: 1", "grep -v '^0$'"}}) {
    write_script(std::string("solve | ") + says);
    EXPECT_EQ(run(keys).status, 1);
    EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 2 refused", "mine 5 refused"));
  }
}

TEST_F(Conventions, SilenceOnASolvableInstanceIsWrong) {
  write_script(fmt::format("solve | grep -v -e '^0$' -e {} || true", third_solution_));
  run("feed: many, no_solution: ''");
  EXPECT_THAT(failures_of(json_report("run")), ElementsAre("mine 3 wrong"));
  run("feed: many");
  EXPECT_THAT(failures_of(json_report("run")),
              ElementsAre("mine 2 wrong", "mine 3 wrong", "mine 5 wrong"));
}

TEST_F(Conventions, AnOldOutputFileIsNoAnswerAndNoFileIsLeft) {
  write_script(R"(solve | grep -v '^0$' > "new$$" && mv "new$$" "$1"; true)");
  std::filesystem::create_directory("temporary");
  write("m.yaml", R"(
strategies: {mine: {command: [./talk, "{output}"], no_solution: ""}}
corpora: [{name: c, puzzle: sudoku, files: puzzles.txt, strategies: mine, chunk: 5}])");
  EXPECT_EQ(shell("TMPDIR=$PWD/temporary $P run m.yaml --out run --verdicts-only").status, 0);
  write_script("touch started; exec sleep 100");
  const pid_t runner = start({"env", "TMPDIR=temporary", program, "run", "m.yaml", "--out", "b"});
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("started"); }));
  EXPECT_FALSE(std::filesystem::is_empty("temporary"));
  kill(runner, SIGKILL);
  finish(runner);
  EXPECT_TRUE(eventually([] { return std::filesystem::is_empty("temporary"); }));
}

TEST_F(Conventions, ConvertersAreNotCharged) {
  write("puzzles.txt", generate("sudoku", "easy", 1));
  write_script("solve");
  ASSERT_EQ(run("encode: [sh, -c, 'sleep 2; cat'], decode: [sh, -c, 'sleep 2; cat']").status, 0);
  // Either converter would show as seconds, however busy the machine is.
  EXPECT_LT(result_of(json_report("run"), "mine")["solver_ns_interval"][1], 2e9);
}

TEST_F(Conventions, OtherBracesAreLeftAlone) {
  write_script(R"([ "$*" = '{input} ${output} {count} {a,b}' ] && solve)");
  EXPECT_EQ(run(R"(command: [./talk, "{{input}}", "${output}", "{count}", "{a,b}"])").status, 0);
}

TEST_F(Conventions, WhatCannotWorkIsRefusedBeforeTheRun) {
  write_script("solve");
  for (const auto& [keys, message] :
       {std::pair(R"(command: [./talk, "{instance}"], feed: many)", "needs `feed: one`"),
        {"no_solution_status: 1, feed: many", "needs `feed: one`"},
        {R"(command: [sh, -c, "./talk {instance}"])", "must not read {instance} as code"},
        {"command: [./talk, {input}]", R"(needs quotes, as in "{input}")"},
        {"no_solution_match: '(a'", "m.yaml:1: no_solution_match: '(a' is no pattern"},
        {"gave_up_match: 'x*'", "matches every line"},
        {"no_solution_status: 1, gave_up_status: 1", "is under no_solution_status already"},
        {"input: {layout: row}", "did you mean 'rows'"},
        {"decode: [./absent]", "cannot find the program './absent'"},
        {"python: absent.py:solve", "absent.py"},
        {"python: talk", "FILE:FUNCTION"}}) {
    const Finished refused = run(keys);
    EXPECT_EQ(refused.status, 2) << keys;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
}

TEST_F(Conventions, APythonFunctionNeedsNoDriverAndStaysAlive) {
  write("puzzles.txt", generate("sudoku", "easy", 3) + "11" + std::string(79, '.'));
  std::filesystem::copy(source_dir + "/strategies/examples/solver.py", "example.py");
  write("mine.py", R"(
import example
def rows(text):
    print("123456789" * 9)
    grid = example.solve(text)
    return grid and [[int(cell) for cell in grid[i:i + 9]] for i in range(0, 81, 9)]
def backwards(text):
    return example.solve(text)[::-1]
if __name__ == "__main__":
    raise SystemExit(9)
)");
  const Finished timed = run("python: example.py:solve", {});
  EXPECT_EQ(timed.status, 0) << timed;
  EXPECT_NE(result_of(json_report("run"), "mine")["p50_ns"], nullptr);
  EXPECT_EQ(run("python: mine.py:rows").status, 0);
  EXPECT_THAT(run("python: mine.py:backwards").err, HasSubstr("TypeError"));
  EXPECT_THAT(failures_of(json_report("run")),
              ElementsAre("mine 1 wrong", "mine 2 wrong", "mine 3 wrong", "mine 4 crash"));
  EXPECT_THAT(run("python: mine.py:absent").err, HasSubstr("mine.py has no function absent"));
  EXPECT_FALSE(std::filesystem::exists("__pycache__"));
}

TEST_F(Conventions, TheExampleProgramsWork) {
  write("puzzles.txt", generate("sudoku", "small", 20));
  for (const auto& [file, keys] :
       {std::pair("Solver.java",
                  "command: [java, Solver], feed: many, build: [javac, Solver.java]"),
        {"solver.js", "command: [node, solver.js], feed: many"},
        {"solver.rs", "command: [./solver], feed: many, build: [rustc, -O, solver.rs]"}}) {
    std::filesystem::copy(source_dir + "/strategies/examples/" + file, file);
    EXPECT_THAT(read(file), HasSubstr(keys));
    const Finished checked = run(keys);
    EXPECT_EQ(checked.status, 0) << checked;
  }
}

TEST_F(Conventions, ABuildRunsOnceBeforeAnythingElse) {
  write_script("solve");
  std::filesystem::create_directory("project");
  std::filesystem::rename("talk", "project/source");
  write("project/m.yaml", R"(
strategies:
  a: {command: ./built, build: &build [sh, -c, 'echo >> log; cp source built']}
  b: {command: ./built, build: *build}
corpora: [{name: c, puzzle: sudoku, files: ../puzzles.txt, strategies: [a, b]}])");
  EXPECT_EQ(puzzlebench({"run", "project/m.yaml", "--out", "a", "--verdicts-only"}).status, 0);
  EXPECT_EQ(read("project/log"), "\n");
  std::filesystem::remove("project/source");
  const Finished stale = puzzlebench({"run", "project/m.yaml", "--out", "b"});
  EXPECT_EQ(stale.status, 2);
  EXPECT_THAT(stale.err, HasSubstr("cp: "));
  EXPECT_THAT(stale.err, HasSubstr("project/m.yaml:3: the build of 'a' failed"));
}

// SIGTERM lets a build tidy up. A process that ignores it stands for one that was just being
// started, and missed it.
TEST_F(Conventions, ABuildEndsWithTheRunner) {
  for (const char* build :
       {"touch started; sleep 100; true", R"(trap "" TERM; touch started; sleep 100; true)",
        R"(trap "touch tidied" TERM; touch started; sleep 100 & wait)"}) {
    write("m.yaml", fmt::format(R"(
strategies: {{a: {{command: cat, build: [sh, -c, '{}']}}}}
corpora: [{{name: c, puzzle: sudoku, files: puzzles.txt}}])",
                                build));
    const pid_t runner = start({program, "run", "m.yaml"});
    EXPECT_TRUE(eventually([] { return std::filesystem::remove("started"); }));
    kill(runner, SIGKILL);
    EXPECT_EQ(finish(runner).status, 128 + SIGKILL);  // The workbench looks for what is left.
  }
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("tidied"); }));
}

TEST_F(Conventions, TheFirstFailureExplainsItselfAndTheRestIsSkipped) {
  write("puzzles.txt", generate("sudoku", "easy", 500));
  write_script(R"(printf 'Welcome\n'; printf 'no \033]0;data\n' >&2)");
  for (const char* feed : {"feed: one", "feed: many"}) {
    const Finished failed = run(feed);
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr("Its standard error ended:\n    no \\x1b]0;data\n"
                                      "  Its output began:\n    Welcome\n"));
    EXPECT_THAT(failed.err, HasSubstr("puzzlebench init sudoku -- ./talk"));
    EXPECT_GT(result_of(json_report("run"), "mine")["counts"]["skipped"], 400);
  }
}

TEST_F(Conventions, CheckFindsEachAnswerAmongRemarksAndGaps) {
  write("puzzles.txt", generate("sudoku", "easy", 300) + generate("sudoku", "unsolvable", 1));
  const std::string answers =
      "$P solve sudoku puzzles.txt | sed -e '1i solution' -e 's/^0$/None/' ";
  EXPECT_EQ(shell(answers + "| $P check sudoku puzzles.txt - --no-solution None").status, 0);
  const Finished checked =
      shell(answers + "-e '2,3d;130d' | $P check sudoku puzzles.txt - --no-solution ''");
  EXPECT_THAT(lines_of(checked.out),
              ElementsAre(HasSubstr("instance 2 "), HasSubstr("instance 3 "),
                          HasSubstr("instance 130 "), HasSubstr("FAILED: 297 verified")));
}

}  // namespace
}  // namespace puzzlebench

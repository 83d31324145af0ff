// A user's repository with a solver in it, and an installed copy of puzzlebench.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <csignal>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class OwnRepository : public Workbench {
 protected:
  static constexpr auto sound = "", wrong = "| sed -E '/^4/s/(.)(.)$/\\2\\1/'";

  // The solver is a script, which a build puts in place. It sleeps, so that its time is steady.
  void SetUp() override {
    Workbench::SetUp();
    write("puzzles.txt", generate("sudoku", "easy", 3));
    ASSERT_EQ(shell(fmt::format(R"(
      cmake --install '{}' --component harness --prefix "$PWD/installed"
      printf '[user]\nname=A\nemail=a@example.com\n[protocol "file"]\nallow=always\n' > config
      git init -q -b main project && mkdir project/bench && cp puzzles.txt project/bench)",
                                build_dir))
                  .status,
              0);
    write("project/.gitignore", "solver\n");
    write("project/build.sh", R"(cd ..; echo >> "$BUILDS"; sh -n source && install source solver)");
    write("project/bench/m.yaml", R"(
strategies:
  mine: {command: [../solver], feed: many, build: [sh, ../build.sh]}
corpora: [{name: c, puzzle: sudoku, files: puzzles.txt}])");
    first_ = commit("First", sound);
  }

  static Finished in_project(const std::string& line) {
    return shell(
        "export GIT_CONFIG_GLOBAL=$PWD/config BUILDS=$PWD/builds PATH=$PWD/installed/bin:$PATH\n"
        "cd project\n" +
        line);
  }

  static void write_solver(const std::string& filter, const std::string& sleep = "0.02") {
    write("project/source",
          fmt::format(
              "#!/bin/sh\nwhile read -r p; do sleep {}; echo $p | '{}' solve sudoku {}; done\n",
              sleep, program, filter));
  }

  static std::string commit(const std::string& subject, const std::string& filter) {
    write_solver(filter);
    write("subject", subject);
    return lines_of(
               in_project(
                   "git add -A && git commit -q --allow-empty -F ../subject && git rev-parse HEAD")
                   .out)
        .at(0);
  }

  static size_t builds() { return read("builds").size(); }

  // No noise passes for a change.
  static Finished gate(const std::string& options) {
    return in_project("puzzlebench compare bench/m.yaml --threshold 200% --sample-time 1ms " +
                      options);
  }

  std::string first_;
};

TEST_F(OwnRepository, TheGateTouchesNothingAndBuildsEachBaseOnce) {
  const std::string state =
      "git --no-optional-locks status --porcelain; git stash list; git worktree list; cat "
      ".git/HEAD; cksum .git/index";
  in_project("echo staged > note && git add note && echo unstaged >> note");
  write_solver(wrong);
  const std::string before = in_project(state).out;
  const Finished failed = gate("--against main --format json");
  ASSERT_EQ(failed.status, 1) << failed;
  EXPECT_EQ(json::parse(failed.out)["groups"][0]["new_failures"][0]["kind"], "wrong");
  EXPECT_EQ(in_project(state).out, before);
  EXPECT_EQ(builds(), 2);

  write_solver(sound);
  const Finished passed = gate("--against " + first_);
  EXPECT_EQ(passed.status, 0) << passed;
  EXPECT_EQ(builds(), 3);
}

TEST_F(OwnRepository, AnAbsolutePathOrASubmoduleIsTakenFromTheCommitToo) {
  write("project/bench/m.yaml", fmt::format(R"(
strategies:
  mine: {{command: [sh, '{}/project/part/source'], feed: many}}
corpora: [{{name: c, puzzle: sudoku, files: puzzles.txt}}])",
                                            std::filesystem::current_path().string()));
  ASSERT_EQ(
      in_project(
          "git clone -q . ../part && git submodule add -q ../part part && git commit -qam Part")
          .status,
      0);
  write_solver(wrong);
  const Finished failed =
      in_project("cp source part && puzzlebench compare bench/m.yaml --against HEAD");
  EXPECT_EQ(failed.status, 1) << failed;
  EXPECT_THAT(failed.out,
              testing::AllOf(HasSubstr("1 new failure"), testing::Not(HasSubstr("new in the"))));
}

TEST_F(OwnRepository, ARenamedFileOrAnInheritedPathDoesNotTurnTheGateOff) {
  const auto declare = [](const std::string& command) {
    write("project/bench/m.yaml",
          fmt::format("strategies: {{mine: {{command: [{}], feed: many}}}}\n"
                      "corpora: [{{name: c, puzzle: sudoku, files: puzzles.txt}}]",
                      command));
  };
  declare("sh, ../source");
  const std::string before_renaming = commit("Run the source", sound);
  in_project("mv source renamed");
  declare("sh, ../renamed");
  const Finished renamed = gate("--against HEAD --format json");
  ASSERT_EQ(renamed.status, 0) << renamed;
  EXPECT_THAT(json::parse(renamed.out)["groups"][0]["baseline"].value("source", ""),
              testing::EndsWith("/source"));

  declare(R"(sh, -c, 'sh "$CLASSPATH/source"')");
  write_solver(wrong);
  const Finished inherited =
      in_project("CLASSPATH=$PWD puzzlebench compare bench/m.yaml --against " + before_renaming);
  EXPECT_THAT(inherited.out, testing::AllOf(HasSubstr("1 new failure"), HasSubstr("is not gated")))
      << inherited;
}

// `pip install -e` leaves a .pth file that leads to the working tree, from any checkout.
TEST_F(OwnRepository, AnEditableInstallationDoesNotTurnTheGateOff) {
  ASSERT_EQ(in_project(R"(echo .venv >> .gitignore && python3 -m venv --without-pip .venv
                          echo "$PWD/src" > "$(echo .venv/lib/*/site-packages)/mine.pth")")
                .status,
            0);
  write("project/src/mine/__init__.py", read(source_dir + "/strategies/examples/solver.py"));
  write("project/bench/entry.py", "from mine import solve\n");
  write("project/bench/m.yaml", R"(
strategies: {mine: {python: "entry.py:solve", interpreter: [../.venv/bin/python]}}
corpora: [{name: c, puzzle: sudoku, files: puzzles.txt}])");
  commit("Make it a package", sound);
  write("project/src/mine/__init__.py", "def solve(text):\n    return None\n");
  const Finished failed = gate("--against HEAD");
  EXPECT_EQ(failed.status, 1) << failed;
  EXPECT_THAT(failed.out, HasSubstr("3 new failures"));

  // Other installations hide the path in code, and are known by the project's own file.
  write("project/pyproject.toml", "[project]\nname = 'mine'\n");
  in_project(R"sh(echo "import sys; sys.path.append('$PWD/src')" > .venv/lib/*/*/mine.pth
                  git add pyproject.toml && git commit -qm Describe)sh");
  EXPECT_THAT(gate("--against HEAD").out, HasSubstr("3 new failures"));
}

TEST_F(OwnRepository, WhatStandsInTheWayIsNamed) {
  const std::string unbuilt = commit("Unbuilt", "| (");
  commit("Mended", sound);
  const Finished broken = gate("--against " + unbuilt);
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, testing::AllOf(HasSubstr("yntax error"),
                                         HasSubstr("at commit " + unbuilt.substr(0, 7))));
  EXPECT_FALSE(std::filesystem::exists("project/.git/puzzlebench"));
  EXPECT_THAT(in_project("git clone -q --depth 1 file://$PWD ../shallow; cd ../shallow\n"
                         "puzzlebench compare bench/m.yaml --against HEAD~1")
                  .err,
              HasSubstr("shallow clone"));

  // Without a build, the working tree's binary must not stand in for the commit's.
  EXPECT_THAT(
      in_project("cp /bin/cat binary; puzzlebench compare bench/puzzles.txt --puzzle sudoku "
                 "--command ./binary --against HEAD")
          .err,
      HasSubstr("has no `build`"));
  const Finished fresh = in_project(
      "cp source new.sh; puzzlebench compare bench/puzzles.txt --puzzle sudoku "
      "--command 'sh new.sh' --against HEAD");
  EXPECT_EQ(fresh.status, 0) << fresh;
  EXPECT_THAT(fresh.out, HasSubstr("new in the candidate"));
}

TEST_F(OwnRepository, InitFindsTheBuildThatAJavaSolverNeeds) {
  write("project/src/mine/Solver.java",
        "package mine;\n" + read(source_dir + "/strategies/examples/Solver.java"));
  write("project/.gitignore", "classes\n");
  commit("Java", sound);
  const Finished init = in_project(
      "javac -d classes src/mine/Solver.java; puzzlebench init sudoku -- java -cp classes "
      "mine.Solver");
  const std::string build =
      "build: [javac, -Xprefer:source, -d, classes, -sourcepath, src, src/mine/Solver.java]";
  ASSERT_THAT(init.out, HasSubstr(build)) << init;
  write("project/m.yaml", init.out);
  EXPECT_EQ(
      in_project("rm -r classes; puzzlebench run m.yaml --corpus edge --verdicts-only").status, 0);
  write("project/m.yaml", std::string(init.out).erase(init.out.find(build), build.size()));
  EXPECT_THAT(
      in_project("puzzlebench compare m.yaml --against HEAD").err,
      HasSubstr("classes/mine/Solver.class is not in the commit, and 'mine.Solver' has no"));
}

TEST_F(OwnRepository, AnInterruptLeavesNothingBehind) {
  write("project/build.sh",
        "case $PWD in */.git/*) touch \"$BUILDS\"; sleep 100 ;; esac; cp /bin/cat ../solver");
  commit("Slow build", sound);
  const pid_t runner = start({"env", "BUILDS=" + std::filesystem::absolute("builds").string(),
                              program, "compare", "project/bench/m.yaml", "--against", "HEAD"});
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("builds"); }));
  kill(runner, SIGINT);
  EXPECT_EQ(finish(runner).status, 130);
  EXPECT_FALSE(std::filesystem::exists("project/.git/puzzlebench"));
}

TEST_F(OwnRepository, TwoCommandsAreComparedDirectly) {
  in_project("cp source old.sh");
  write_solver(wrong);
  for (const char* sides :
       {"bench/m.yaml --baseline 'sh old.sh' --candidate 'sh source' --feed many",
        "bench/puzzles.txt --puzzle sudoku --command 'sh old.sh' --command 'sh source'"}) {
    const Finished failed = in_project(std::string("puzzlebench compare ") + sides);
    EXPECT_EQ(failed.status, 1) << failed;
    EXPECT_THAT(failed.out, HasSubstr("source vs old.sh on"));
  }
}

TEST_F(OwnRepository, BisectSkipsWhatDoesNotBuildAndSaysWhenItCannotNarrow) {
  commit("Unbuilt", "| (");
  commit("Sound", sound);
  const std::string culprit = commit("Wrong", wrong);
  commit("Still wrong", wrong);
  const Finished found = in_project("puzzlebench bisect bench/m.yaml --good " + first_);
  ASSERT_EQ(found.status, 0) << found;
  EXPECT_EQ(lines_of(found.out).back(), culprit);
  EXPECT_THAT(found.out, HasSubstr("instance 1 (bench/puzzles.txt:1): wrong"));

  const std::string good = commit("Mended", sound);
  commit("Unbuilt again", "| (");
  commit("Wrong again", wrong);
  const Finished stuck = in_project("puzzlebench bisect bench/m.yaml --bad main --good " + good);
  EXPECT_EQ(stuck.status, 3) << stuck;
  EXPECT_THAT(stuck.out, testing::AllOf(HasSubstr("Unbuilt again"), HasSubstr("cannot narrow")));
}

TEST_F(OwnRepository, AHistoryOnlyGrowsAndNamesItsSteps) {
  const std::string broken = commit("<b>Quick</b> | fix", wrong);
  commit("Unbuilt", "| (");
  const std::string history =
      "puzzlebench history bench/m.yaml main --sample-time 1ms --out ../history";
  ASSERT_EQ(in_project(history).status, 0);
  const std::string before = shell("cksum history/*").out;
  EXPECT_EQ(lines_of(before).size(), 3);
  const std::string fixed = commit("Mended", sound);
  const Finished extended = in_project(history);
  EXPECT_THAT(lines_of(extended.err), ElementsAre(HasSubstr("1 of 1")));
  EXPECT_THAT(lines_of(shell("cksum history/*").out), testing::IsSupersetOf(lines_of(before)));

  const json report = json_report("history");
  Words steps;
  for (const json& step : report["steps"]) {
    if (step["ratio"].is_null())
      steps.push_back(fmt::format("{} {}", step.value("commit", ""), step.value("kind", "")));
  }
  EXPECT_THAT(steps, ElementsAre(broken + " broken", fixed + " fixed"));
  ASSERT_EQ(report["series"].size(), 1);
  EXPECT_EQ(report["series"][0]["reference"], first_);
  EXPECT_EQ(report["unbuilt"].size(), 1);
}

TEST_F(OwnRepository, AHistoryHoldsAnUntimedCorpusToTheSameReference) {
  std::string manifest = read("project/bench/m.yaml");
  manifest.insert(manifest.rfind(']'),
                  ", {name: u, puzzle: sudoku, files: puzzles.txt, verdicts_only: true}");
  write("project/bench/m.yaml", manifest);
  const std::string broken = commit("Broken", wrong);
  ASSERT_EQ(
      in_project("puzzlebench history bench/m.yaml main --sample-time 1ms --out ../history").status,
      0);
  const json measured = json::parse(shell("cat history/" + broken + "*").out)["measurements"];
  ASSERT_EQ(measured.size(), 2);
  EXPECT_EQ(measured[1]["reference"], first_);
  EXPECT_GT(measured[1]["new_failures"], 0);
}

TEST_F(OwnRepository, ARunRecordsItsSolversCommit) {
  for (const bool has_changes : {false, true}) {
    if (has_changes) write_solver(sound, "0");
    in_project(
        "rm -rf ../run; puzzlebench run bench/m.yaml --strategy mine --verdicts-only --out ../run");
    json result = result_of(json_report("run"), "mine");
    EXPECT_EQ(result["commit"], first_);
    EXPECT_EQ(result["has_changes"], has_changes);
  }
}

// The installed copy stands for what the CI's cache has restored.
class InCi : public OwnRepository {
 protected:
  void SetUp() override {
    OwnRepository::SetUp();
    ASSERT_EQ(in_project(fmt::format(R"(
      echo .puzzlebench >> .git/info/exclude; mkdir ../ours; cd ../ours
      cp -r '{}'/{{CMakeLists.txt,ci,core,results,runner,strategies}} .
      ci/install --key > ../installed/share/puzzlebench/source-key
      git init -q && git add -A && git commit -qm Source)",
                                     source_dir))
                  .status,
              0);
    commit("Wrong", wrong);
  }

  static YAML::Node installed(const std::string& file) {
    return YAML::LoadFile("installed/share/doc/puzzlebench/" + file);
  }

  // In a shallow clone, as actions/checkout makes.
  static Finished run_action(const std::string& mode) {
    const YAML::Node action = installed("action.yml");
    std::string job = R"(
      rm -rf ../clone ../summary; git clone -q --depth 1 file://$PWD ../clone; cd ..
      export GITHUB_ACTION_PATH=$PWD/ours RUNNER_TEMP=$PWD/temp GITHUB_OUTPUT=$PWD/output
      export GITHUB_PATH=$PWD/path GITHUB_STEP_SUMMARY=$PWD/summary; cd clone
)";
    int number = 0;
    for (const YAML::Node& step : action["runs"]["steps"]) {
      const auto condition = step["if"].as<std::string>("");
      if (!step["run"] || (!condition.empty() &&
                           (condition.find("==") != std::string::npos) != (mode == "history")))
        continue;
      for (const auto& variable : step["env"]) {
        const auto expression = variable.second.as<std::string>();
        const size_t begin = expression.find('.') + 1;
        const std::string input = expression.substr(begin, expression.find(' ', begin) - begin);
        job += fmt::format("{}='{}' ", variable.first.as<std::string>(),
                           action["inputs"][input]["default"].as<std::string>("bench/m.yaml"));
      }
      write(fmt::format("step{}", ++number), step["run"].as<std::string>());
      job += fmt::format("bash -eo pipefail ../step{} || exit\n", number);
    }
    return in_project(job);
  }

  // The runner evaluates a job's lines in a subshell, at the end of a pipe.
  static Finished run_job(const std::string& name, const std::string& base) {
    const YAML::Node jobs = installed("ci/examples/gitlab-ci.yml");
    std::string lines;
    for (const YAML::Node& script : {jobs[".puzzlebench"]["before_script"], jobs[name]["script"]}) {
      for (const YAML::Node& line : script) lines += line.as<std::string>() + '\n';
    }
    write("job", lines);
    return in_project(fmt::format(
        "export PUZZLEBENCH_SOURCE=$PWD/../ours PUZZLEBENCH_MANIFEST=bench/m.yaml TMPDIR=$PWD/..\n"
        "export CI_MERGE_REQUEST_DIFF_BASE_SHA={}; set -eo pipefail; : | eval \"$(cat ../job)\"",
        base));
  }
};

TEST_F(InCi, TheActionGatesAndKeepsAHistory) {
  shell("mkdir temp && cp -r installed temp/puzzlebench");
  const Finished gated = run_action("gate");
  EXPECT_EQ(gated.status, 1) << gated;
  EXPECT_THAT(read("summary"), HasSubstr("## FAILED"));
  const Finished nightly = run_action("history");
  EXPECT_EQ(nightly.status, 0) << nightly;
  EXPECT_THAT(read("summary"), HasSubstr("answers broke"));
  EXPECT_THAT(read("temp/puzzlebench-report/trend.html"), HasSubstr("1 step in 2 commits"));
}

TEST_F(InCi, TheGitLabJobsGateAndKeepAHistory) {
  shell("mkdir project/.puzzlebench && cp -r installed project/.puzzlebench");
  const Finished gated = run_job("puzzlebench-gate", first_);
  EXPECT_EQ(gated.status, 1) << gated;
  EXPECT_THAT(read("project/gate.xml"), HasSubstr("<failure"));
  EXPECT_EQ(run_job("puzzlebench-gate", "absent").status, 2);
  EXPECT_EQ(run_job("puzzlebench-history", first_).status, 0);
  EXPECT_THAT(read("project/trend.html"), HasSubstr("1 step in 2 commits"));
}

}  // namespace
}  // namespace puzzlebench

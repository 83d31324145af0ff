// solve, check, generate and list, and the command line that they share.
#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/spawn.hpp"
#include "runner/tests/workbench.hpp"
#include "runner/worker/process_tree.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

using Solve = Workbench;
using Check = Workbench;
using CommandLine = Workbench;

const std::string fifteen_ways = "5 5 3\n.....\n1..2.\n.*...\n....0\n.....\n";
const std::string clashing = "11" + std::string(79, '.') + '\n';

TEST_F(Solve, CountsUpToTheLimit) {
  EXPECT_EQ(puzzlebench({"solve", "minesweeper", "--task", "count", "--limit", "100"},
                        fifteen_ways + "1 1 0\n1\n" + fifteen_ways)
                .out,
            "15\n0\n15\n");
  EXPECT_EQ(puzzlebench({"solve", "minesweeper", "--task", "count"}, fifteen_ways).out, "2\n");
}

TEST_F(Solve, SetsAnswersWithRowsApart) {
  EXPECT_EQ(puzzlebench({"solve", "minesweeper"}, "2 1 0\n1.\n1 1 0\n1\n2 1 0\n.0\n").out,
            ".*\n\n0\n\n..\n");
  EXPECT_EQ(puzzlebench({"solve", "roads"}, "###\n##.\n\n#\n").out, "##X\n##.\n\nX\n");
}

TEST_F(Solve, GivesTheSameOutputForAnyNumberOfJobs) {
  for (const char* puzzle : {"sudoku", "minesweeper", "roads"}) {
    const std::string instances = generate(puzzle, "small", 3000);
    EXPECT_EQ(shell(fmt::format("$P generate {} --family small --count 3000 -j 5", puzzle)).out,
              instances);
    const Finished one = puzzlebench({"solve", puzzle, "--jobs", "1"}, instances);
    EXPECT_EQ(one.status, 0) << one.err;
    EXPECT_EQ(puzzlebench({"solve", puzzle, "--jobs", "5"}, instances).out, one.out) << puzzle;
  }
}

TEST_F(Solve, KeepsBigAndSmallMapsInOrder) {
  const Finished checked = shell(R"(
    big() { $P generate roads --family city --size 1100x2000 --count 2 --seed $1; echo; }
    { big 1; printf '##\n\n'; big 2; } >in.txt
    $P solve roads in.txt -j 1 >1.txt && $P solve roads in.txt -j 3 | cmp - 1.txt &&
      grep -c '^$' 1.txt && $P check roads in.txt 1.txt)");
  EXPECT_EQ(checked.out, "4\nPASSED: 5 verified\n") << checked;
}

TEST_F(Solve, AnswersWhatComesBeforeAMalformedRecord) {
  const Finished solved =
      puzzlebench({"solve", "sudoku"}, clashing + clashing + clashing.substr(1) + clashing);
  EXPECT_EQ(solved.status, 2);
  EXPECT_EQ(solved.out, "0\n0\n");
  EXPECT_THAT(solved.err, StartsWith("stdin:3: "));
}

TEST_F(Solve, AnswersEachInstanceAsItArrives) {
  for (const char* jobs : {"1", "3"}) {
    Pipe pipe = Pipe::open();
    const pid_t solver = start({program, "solve", "sudoku", "--jobs", jobs}, pipe.read_end.get());
    for (size_t sent = 1; sent <= 5; ++sent) {
      write_all(pipe.write_end.get(), clashing, "the pipe");
      EXPECT_TRUE(eventually([&] { return lines_of(read(".stdout")).size() == sent; }));
    }
    pipe.write_end.close();
    EXPECT_EQ(finish(solver).status, 0);
  }
}

TEST_F(Solve, PrintsAQuestionMarkForWhatItCannotAnswer) {
  // Plain backtracking does not notice that the last box has no room for a 1 until it gets there.
  const std::string hopeless = std::string(54, '.') + "1...........1...........234\n";
  const Finished solved =
      puzzlebench({"solve", "sudoku", "--strategy", "naive", "--time-limit", "300ms"},
                  clashing + hopeless + clashing);
  EXPECT_EQ(solved.status, 1);
  EXPECT_EQ(solved.out, "0\n?\n0\n");
  EXPECT_EQ(solved.err, "stdin:2: instance 2: timeout: no answer in 300 ms\n");
}

// The first worker is a fork of the runner.
TEST_F(Solve, OutlivesASolverThatCrashes) {
  Pipe pipe = Pipe::open();
  const pid_t runner =
      start({program, "solve", "sudoku", "--task", "count", "--limit", "1000000000000000000"},
            pipe.read_end.get());
  write_all(pipe.write_end.get(), clashing, "the pipe");
  EXPECT_TRUE(eventually([&] { return read(".stdout") == "0\n"; }));
  write_all(pipe.write_end.get(), std::string(81, '.') + '\n', "the pipe");
  EXPECT_TRUE(eventually([&] {
    const std::vector<pid_t> keeper_and_host = descendants(runner);
    if (keeper_and_host.size() == 2) kill(keeper_and_host.back(), SIGKILL);
    return read(".stdout") == "0\n?\n";
  }));
  pipe.write_end.close();
  EXPECT_THAT(finish(runner).err, HasSubstr("instance 2: crash"));
}

TEST_F(Solve, EndsQuietlyAtAClosedPipeAndLoudlyAtAFullDisk) {
  write("one.txt", clashing);
  const Finished closed = shell("yes $(cat one.txt) | $P solve sudoku | head -n 1");
  EXPECT_EQ(closed.out + closed.err, "0\n");
  const Finished full = shell("$P solve sudoku one.txt >/dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_EQ(full.err, "stdout: No space left on device\n");
}

TEST_F(Check, PassesWhatSolvePrints) {
  for (const char* question : {"sudoku", "sudoku --task count --limit 5", "minesweeper", "roads",
                               "minesweeper --task probabilities"}) {
    const std::string_view words = question;
    write("in.txt", generate(std::string(words.substr(0, words.find(' '))), "small", 200));
    const Finished checked =
        shell(fmt::format("$P solve {0} in.txt | $P check {0} in.txt -", question));
    EXPECT_EQ(checked.status, 0) << question << ": " << checked;
    EXPECT_THAT(checked.out, testing::Not(HasSubstr("unconfirmed")));
  }
}

TEST_F(Check, FailsAWrongMissingOrExtraAnswer) {
  write("in.txt", generate("sudoku", "easy", 3));
  const Words right = lines_of(puzzlebench({"solve", "sudoku", "in.txt"}).out);
  for (const auto& [answers, message] :
       {std::pair{right[0] + "\n0\n" + right[2],
                  "stdin:2: instance 2 (in.txt:2): wrong: it claims no solution"},
        {right[0] + "\n\n" + right[2] + "\n" + right[2],
         "stdin:3: instance 2 (in.txt:2): wrong: row"},
        {right[0] + "\n" + right[1],
         "stdin:3: instance 3 (in.txt:3): wrong: the answer is missing"},
        {right[0] + "\n" + right[1] + "\n" + right[2] + "\n0", "stdin:4: an extra answer"}}) {
    const Finished checked = puzzlebench({"check", "sudoku", "in.txt", "-"}, answers);
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, StartsWith(message));
  }
}

TEST_F(Check, RefusesAnEndlessLineEarly) {
  write("in.txt", clashing);
  const Finished checked = shell("yes 1 | tr -d '\\n' | $P check sudoku in.txt -");
  EXPECT_EQ(checked.status, 2);
  EXPECT_THAT(checked.err, HasSubstr("longer than the limit of 1049224 bytes"));
}

TEST_F(CommandLine, BadUsageHasStatusTwoAndACause) {
  for (const auto& [arguments, message] :
       {std::pair{"", "subcommand is required"},
        {"slove", "did you mean 'solve'?"},
        {"solve soduku", "did you mean 'sudoku'?"},
        {"solve sudoku --strategy lane", "did you mean 'lanes'?"},
        {"solve sudoku absent.txt", "absent.txt: No such file"},
        {"solve sudoku .", "this folder has no files"},
        {"solve sudoku --jobs 0", "--jobs must be a whole number"},
        {"solve sudoku --jobs ''", "--jobs"},
        {"solve sudoku --limit 3", "a limit is for the task count"},
        {"solve roads --task count", "unknown roads task"},
        {"solve minesweeper --strategy sat --task probabilities", "does not do the task"},
        {"generate sudoku --family easy --seed -1", "--seed"},
        {"generate sudoku --family minimal --width 9", "unknown option of this family 'width'"},
        {"generate roads --family comb --size 9", "size must be WIDTHxHEIGHT"},
        {"run m.yaml --shard 3/2", "from 1 to 2"},
        {"run m.yaml --resume", "requires --out"},
        {"run m.yaml --command cat", "requires --puzzle"},
        {"report .", "holds no run"}}) {
    const Finished refused = shell(fmt::format("$P {}", arguments));
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(message)) << arguments;
    EXPECT_EQ(refused.out, "") << arguments;
  }
}

TEST_F(CommandLine, EveryCommandsHelpHasAnExample) {
  for (const char* command :
       {"", "run", "solve", "check", "generate", "list", "report", "shrink"}) {
    const Finished help = shell(fmt::format("$P {} --help", command));
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, testing::AllOf(HasSubstr("Example"),
                                         HasSubstr(fmt::format("puzzlebench {}", command))));
  }
}

TEST_F(CommandLine, ListShowsStrategiesAndFamilies) {
  EXPECT_THAT(puzzlebench({"list"}).out,
              testing::AllOf(testing::ContainsRegex("lanes +solve, count \\(default\\)"),
                             HasSubstr("multi-solution"), HasSubstr("[--width 27]")));
}

}  // namespace
}  // namespace puzzlebench

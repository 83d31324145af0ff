// The reports of real runs.
#include <fmt/format.h>

#include <csignal>
#include <map>
#include <regex>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Report : public Workbench {
 protected:
  static constexpr auto hostile = "</script><img src=x onerror=console.error(1)>";
  static constexpr auto solution =
      "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

  static Finished report(const std::string& format, const std::string& directory = "run") {
    return puzzlebench({"report", directory, "--format", format});
  }

  // One instance, and a program that gives a fixed answer to it.
  static void run_with_answer(const std::string& puzzle, const std::string& instance,
                              const std::string& answer) {
    write("in.txt", instance);
    write("answer", answer);
    const Finished run = puzzlebench(
        {"run", "in.txt", "--puzzle", puzzle, "--command", "cat answer", "--out", "run"});
    ASSERT_EQ(run.status, 1) << run;
  }

  // The marked cells of the answer's board, as "row column content".
  static Words marked_cells() {
    const std::string page = read("run/report.html");
    const size_t start = page.find("<figcaption>Answer");
    const std::string board = page.substr(start, page.find("</table>", start) - start);
    const std::regex tag(R"(<(th><span|tr><th|td[^>]*)>([^<]*))");
    Words columns;
    Words marked;
    std::string row;
    size_t column = 0;
    for (std::sregex_iterator at(board.begin(), board.end(), tag), end; at != end; ++at) {
      const std::string name = (*at)[1];
      if (name == "th><span") columns.push_back((*at)[2]);
      if (name == "tr><th") std::tie(row, column) = std::pair((*at)[2].str(), 0);
      if (name.find("offends") != std::string::npos) {
        marked.push_back(fmt::format("{} {} {}", row, columns.at(column), (*at)[2].str()));
      }
      if (name.starts_with("td")) ++column;
    }
    return marked;
  }

  // Has a sampled corpus, one timed only in batches, a failure and a corpus fault.
  static void run_with_everything() {
    write("none.txt", "11" + std::string(79, '.') + '\n');
    write("m.yaml", fmt::format(R"(
strategies:
  '{0}': {{plugin: '{1}'}}
  '=liar': {{plugin: '{1}', options: {{fault: wrong}}}}
corpora:
  - {{name: '{0}', puzzle: sudoku, generate: {{family: easy, count: 600, seed: 1}}, chunk: 600,
     batch: false, strategies: [bitmask, '{0}']}}
  - {{name: batched, puzzle: sudoku, generate: {{family: easy, count: 4, seed: 1}},
     strategies: [lanes, '=liar']}}
  - {{name: 'a,"b', puzzle: sudoku, files: [none.txt], expect: solvable, strategies: [bitmask]}}
)",
                                hostile, faulty_plugin));
    const Finished run = puzzlebench({"run", "m.yaml", "--out", "run"});
    ASSERT_EQ(run.status, 2) << run;
  }
};

TEST_F(Report, MarksBothCellsOfARepeatedDigit) {
  std::string answer = solution;
  answer[79] = '9';
  run_with_answer("sudoku", std::string(81, '.'), answer);
  EXPECT_THAT(marked_cells(), ElementsAre("9 1 9", "9 8 9"));
}

TEST_F(Report, MarksTheClueThatAPlacementBreaks) {
  run_with_answer("minesweeper", "3 2 0\n...\n..1\n", "*..\n...\n");
  EXPECT_THAT(marked_cells(), ElementsAre("2 3 1"));
}

TEST_F(Report, CropsABigMapAroundItsFault) {
  std::string map;
  for (int row = 0; row < 60; ++row) map += std::string(80, '.') + '\n';
  map[40 * 81 + 78] = '#';
  run_with_answer("roads", map, map);
  EXPECT_THAT(marked_cells(), ElementsAre("41 79 #"));
  EXPECT_THAT(read("run/report.html"), HasSubstr("Answer, part of 80 x 60"));
}

TEST_F(Report, DrawsTheRefutedWitnessOfACount) {
  write("in.txt", solution);
  write("m.yaml", fmt::format(R"(
strategies: {{mine: {{plugin: '{}', options: {{fault: wrong}}}}}}
corpora: [{{name: c, puzzle: sudoku, files: [in.txt], task: count, strategies: [mine]}}])",
                              faulty_plugin));
  ASSERT_EQ(puzzlebench({"run", "m.yaml", "--out", "run"}).status, 1);
  EXPECT_THAT(marked_cells(), ElementsAre("1 1 2"));
}

TEST_F(Report, DrawsAWholeMinesweeperBoardWithALegendWhenNoCellIsAtFault) {
  std::string rows;
  for (int row = 0; row < 16; ++row) rows += std::string(30, '.') + '\n';
  std::string clued = rows;
  clued[15 * 31 + 29] = '0';
  run_with_answer("minesweeper", "30 16 99\n" + clued, rows);
  EXPECT_THAT(
      read("run/report.html"),
      testing::AllOf(HasSubstr("Instance &#34;30 16 99&#34;</figcaption>"), HasSubstr("<td>0"),
                     HasSubstr("</i>covered"), HasSubstr("</i>a mine")));
}

TEST_F(Report, ShowsEachKindOfFailureAndTheEndOfATraceback) {
  write("in.txt", generate("sudoku", "easy", 40));
  write("solver", R"(echo >>calls; [ $(wc -l <calls) -le 25 ] && echo 0 && exit
seq 200 >&2; echo 'KeyError: last' >&2; echo partial; exit 1)");
  const Finished run = puzzlebench({"run", "in.txt", "--puzzle", "sudoku", "--command", "sh solver",
                                    "--jobs", "1", "--out", "run"});
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr(": wrong: "), HasSubstr(": crash: ")));
  EXPECT_THAT(read("run/report.html"),
              testing::AllOf(HasSubstr("<h4>wrong"), HasSubstr("<h4>crash"),
                             HasSubstr("200\nKeyError: last\n</pre>"),
                             HasSubstr("output began</figcaption><pre>partial")));
}

TEST_F(Report, DoesWithoutADamagedReproducer) {
  run_with_answer("minesweeper", "3 2 0\n...\n..1\n", "*..\n...\n");
  EXPECT_EQ(report("html").out, read("run/report.html"));
  for (const char* damage : {"truncate -s 8 run/failures/*/instance.txt",
                             "truncate -s 8 run/failures/*/drawing.json", "rm -r run/failures"}) {
    ASSERT_EQ(shell(damage).status, 0);
    const Finished page = report("html");
    EXPECT_EQ(page.status, 1) << damage;
    EXPECT_THAT(page.out, HasSubstr("the clue at row 2, column 3 is 1")) << damage;
    EXPECT_THAT(page.out, Not(HasSubstr("<table class=\"board"))) << damage;
  }
}

TEST_F(Report, AnInterruptedRunLeavesAPage) {
  write("in.txt", solution);
  const pid_t run = start(
      {program, "run", "in.txt", "--puzzle", "sudoku", "--command", "sleep 60", "--out", "run"});
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("run/run.json"); }));
  kill(run, SIGINT);
  EXPECT_EQ(finish(run).status, 130);
  EXPECT_THAT(read("run/report.html"), HasSubstr("<h1>INCOMPLETE"));
}

TEST_F(Report, EveryFormatTellsOfUnlikeCpusAndUnfinishedWork) {
  write("in.txt", generate("sudoku", "easy", 200));
  for (const char* shard : {"1/2", "2/2"}) {
    puzzlebench({"run", "in.txt", "--puzzle", "sudoku", "--out", "run", "--shard", shard});
  }
  EXPECT_THAT(read("run/report-2-of-2.html"), HasSubstr("This is shard 2 of 2."));
  const std::map<std::string, Words> signs{
      {"json", {R"("complete": false)", R"("pools_unlike_cpus": true)"}},
      {"csv", {",incomplete,", "complete,true,"}}};
  const auto expect_signs = [&](bool present) {
    for (const char* format : {"text", "markdown", "html", "latex", "junit", "json", "csv"}) {
      const Finished made = report(format);
      EXPECT_EQ(made.status, present ? 1 : 0) << format;
      for (const std::string& sign :
           signs.contains(format) ? signs.at(format) : Words{"INCOMPLETE", "from unlike CPUs"}) {
        EXPECT_EQ(made.out.find(sign) != std::string::npos, present) << format << ": " << sign;
      }
    }
  };
  expect_signs(false);
  shell(R"(sed -i 's/"cpu": "/&Other /' run/run-2-of-2.json; : >run/journal-2-of-2.jsonl)");
  expect_signs(true);
  write("run/journal-1-of-2.jsonl", "");
  expect_signs(true);
}

TEST_F(Report, EveryFormatShowsACorpusFault) {
  run_with_everything();
  const std::string reason = json_report("run").at("corpus_faults").at(0).at("reason");
  for (const char* format : {"text", "markdown", "html", "junit", "csv"}) {
    const Finished made = puzzlebench({"report", "run", "--format", format, "--output", "file"});
    EXPECT_EQ(made.status, 2) << format;
    EXPECT_THAT(made.out, IsEmpty());
    EXPECT_THAT(read("file"), HasSubstr(reason)) << format;
  }
}

TEST_F(Report, CsvHasARowForEachInstanceAndStrategy) {
  run_with_everything();
  const Words rows = lines_of(report("csv").out);
  EXPECT_EQ(rows.size(), 1 + 600 * 2 + 4 * 2 + 1);
  for (const char* row :
       {".*,4,bitmask,verified,[0-9]+,false,,,,complete,false(,[0-9.]+){5},600,[0-9.]+,false",
        "batched,2,lanes,verified,,false,,,,complete,false,.*",
        "batched,3,'=liar,wrong,,false,,.+,,complete,false,.*",
        R"("a,""b",1,bitmask,[a-z]+,[0-9]+,false,none.txt:1,,.+,complete,false,.*)"}) {
    EXPECT_THAT(rows, testing::Contains(testing::MatchesRegex(row)).Times(1));
  }
}

TEST_F(Report, JsonFollowsItsSchema) {
  if (shell("command -v jsonschema").status != 0) GTEST_SKIP() << "jsonschema is not installed";
  run_with_everything();
  const auto validate = [](const nlohmann::json& document) {
    write("report.json", document.dump());
    return finish(start({"jsonschema", "--instance", "report.json",
                         source_dir + "/results/schema/report.schema.json"}));
  };
  nlohmann::json document = json_report("run");
  const Finished real = validate(document);
  EXPECT_EQ(real.status, 0) << real;
  document["results"][0]["undescribed"] = 1;
  EXPECT_THAT(validate(document).err, HasSubstr("undescribed"));
}

}  // namespace
}  // namespace puzzlebench

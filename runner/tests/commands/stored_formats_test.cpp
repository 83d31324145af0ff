// Every release opens the runs of every earlier one. Never edit a fixture: a new format gets a new
// one, beside the old.
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

class StoredFormats : public Workbench {
 protected:
  // Every fixture has the same two failures. Returns the JSON report.
  static nlohmann::json open_whole(const std::string& fixture) {
    std::filesystem::copy(source_dir + "/runner/tests/fixtures/" + fixture, "run",
                          std::filesystem::copy_options::recursive);
    nlohmann::json report = json_report("run");
    EXPECT_EQ(report["complete"], true);
    EXPECT_THAT(failures_of(report), testing::ElementsAre("nay 1 wrong", "nay 2 wrong"));
    EXPECT_EQ(report["failures"][0]["place"], "puzzles.txt:1");
    for (const char* format : {"text", "markdown", "html", "junit", "csv"}) {
      const Finished written = puzzlebench({"report", "run", "--format", format});
      EXPECT_EQ(written.status, 1) << format;
      EXPECT_THAT(written.out, testing::HasSubstr("it claims no solution")) << format;
    }
    EXPECT_EQ(puzzlebench({"shrink", "run"}).status, 0);
    return report;
  }
};

TEST_F(StoredFormats, RunFormat1OpensWhole) {
  const nlohmann::json report = open_whole("run-format-1");
  EXPECT_EQ(result_of(report, "bitmask")["counts"]["agreed"], 1);
  EXPECT_EQ(result_of(report, "frontier")["counts"]["verified"], 4);
  EXPECT_EQ(result_of(report, "frontier")["solver_ns_per_instance"], 14000);
  EXPECT_EQ(result_of(report, "frontier")["latency_samples"], 4);
  EXPECT_EQ(result_of(report, "frontier")["solver_ns_interval"], nullptr);
  EXPECT_EQ(result_of(report, "frontier")["startup_ns"], nullptr);
}

TEST_F(StoredFormats, RunFormat2OpensWhole) {
  const nlohmann::json frontier = result_of(open_whole("run-format-2"), "frontier");
  EXPECT_EQ(frontier["counts"]["verified"], 4);
  EXPECT_EQ(frontier["solver_ns_per_instance"], 2070.75);
  EXPECT_NEAR(frontier["solver_ns_interval"][0], 2000.5, 0.1);
  EXPECT_NEAR(frontier["solver_ns_interval"][1], 2141, 0.1);
  EXPECT_EQ(frontier["startup_ns"], 232258);
  EXPECT_EQ(frontier["rounds"], 16);
  EXPECT_EQ(frontier["latency_samples"], 4);
}

TEST_F(StoredFormats, HistoryFormat1OpensWhole) {
  const std::string history = source_dir + "/runner/tests/fixtures/history-format-1";
  const nlohmann::json report = json_report(history);
  Words steps;
  for (const nlohmann::json& step : report["steps"])
    steps.push_back(step.value("kind", "") + ' ' + step.value("commit", "").substr(0, 7));
  EXPECT_THAT(steps, testing::ElementsAre("slower c1fa2a5", "broken da91357", "fixed 8df6ef4",
                                          "faster 861b0fc"));
  EXPECT_NEAR(report["steps"][0]["ratio"], 1.096, 0.001);
  EXPECT_EQ(report["commits"].size(), 12);
  EXPECT_EQ(report["series"][1]["new_because"], "the corpus changed");
  EXPECT_EQ(report["broken"][0]["first_failure"], "instance 1: wrong: row 1 has two 5s");
  EXPECT_EQ(report["unbuilt"][0]["commit"].get<std::string>().substr(0, 7), "7aa5e43");
  for (const auto& [format, subject] : {std::pair("text", "</script> | **each**"),
                                        {"markdown", R"(\</script\> \| \*\*each)"},
                                        {"latex", R"(9.6\% slower)"},
                                        {"junit", "&lt;/script"},
                                        {"csv", "</script>"}}) {
    const Finished written = puzzlebench({"report", history, "--format", format});
    EXPECT_EQ(written.status, 0) << written;
    EXPECT_THAT(written.out, testing::HasSubstr(subject));
  }
  shell("cp -r '" + history + R"(' copy && sed -i 's/"format": 1/"format": 2/' copy/1602*)");
  EXPECT_THAT(puzzlebench({"report", "copy"}).err, testing::HasSubstr("a newer puzzlebench"));
}

TEST_F(StoredFormats, ARunFromALaterReleaseIsRefusedByName) {
  write("run/run.json", R"({"format_version": 99})");
  const Finished refused = puzzlebench({"report", "run"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("this run has format 99"));
}

}  // namespace
}  // namespace puzzlebench

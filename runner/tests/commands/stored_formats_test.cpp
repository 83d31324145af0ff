// Every release opens the runs of every earlier one. Never edit a fixture: a new format gets a new
// one, beside the old.
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using StoredFormats = Workbench;

TEST_F(StoredFormats, RunFormat1OpensWhole) {
  std::filesystem::copy(source_dir + "/runner/tests/fixtures/run-format-1", "run",
                        std::filesystem::copy_options::recursive);
  const nlohmann::json report = json_report("run");
  EXPECT_EQ(report["complete"], true);
  EXPECT_THAT(failures_of(report), testing::ElementsAre("nay 1 wrong", "nay 2 wrong"));
  EXPECT_EQ(report["failures"][0]["place"], "puzzles.txt:1");
  EXPECT_EQ(result_of(report, "bitmask")["counts"]["agreed"], 1);
  EXPECT_EQ(result_of(report, "frontier")["counts"]["verified"], 4);
  EXPECT_EQ(result_of(report, "frontier")["solver_ns_per_instance"], 14000);
  EXPECT_EQ(result_of(report, "frontier")["latency_samples"], 4);
  for (const char* format : {"text", "markdown", "html", "junit", "csv"}) {
    const Finished written = puzzlebench({"report", "run", "--format", format});
    EXPECT_EQ(written.status, 1) << format;
    EXPECT_THAT(written.out, testing::HasSubstr("it claims no solution")) << format;
  }
  EXPECT_EQ(puzzlebench({"shrink", "run"}).status, 0);
}

TEST_F(StoredFormats, ARunFromALaterReleaseIsRefusedByName) {
  write("run/run.json", R"({"format_version": 99})");
  const Finished refused = puzzlebench({"report", "run"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("this run has format 99"));
}

}  // namespace
}  // namespace puzzlebench

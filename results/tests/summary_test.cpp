// The summary and its reports, on made-up chunks.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <pugixml.hpp>

#include "results/report/markdown.hpp"
#include "results/report/reports.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;
using testing::Not;

RunRecord made_up_run(size_t corpora, uint64_t instances, const std::vector<std::string>& names) {
  RunRecord run;
  while (run.corpora.size() < corpora) {
    CorpusRecord corpus{.name = fmt::format("c{}", run.corpora.size()),
                        .instances = instances,
                        .planned = instances};
    for (const std::string& name : names) corpus.strategies.push_back({.name = name});
    run.corpora.push_back(corpus);
  }
  return run;
}

// Strategy s takes (s + 1) * n ns on instance n.
ChunkRecord clocked_chunk(uint64_t first, uint64_t size, uint64_t stride, size_t strategies) {
  ChunkRecord chunk{.first = first, .size = size};
  for (uint64_t slowness = 1; slowness <= strategies; ++slowness) {
    ChunkResult result{.outcomes = {{Outcome::verified, size}},
                       .wall_ns = slowness * size,
                       .latency_stride = stride};
    for (uint64_t i = 0; i < size; i += stride)
      result.latencies_ns.push_back(slowness * (first + i + 1));
    chunk.results.push_back(result);
  }
  return chunk;
}

// Strategy s takes times_ns[s], to within 5%.
ChunkRecord rounds_of(const std::vector<double>& times_ns) {
  ChunkRecord record;
  for (const double ns : times_ns) {
    record.timings.push_back({record.timings.size(), 3, {ns, 0.95 * ns, 1.05 * ns}, true});
  }
  return record;
}

TEST(ReportFormats, ShowNoStartUpThatWasNotFound) {
  Summary summary({made_up_run(1, 10, {"a", "b"})});
  summary.add(clocked_chunk(0, 10, 1, 2));
  ChunkRecord rounds = rounds_of({100, 200});
  rounds.timings[1].startup_ns = 5;
  summary.add(rounds);
  EXPECT_EQ(summary.corpora()[0].tallies[0].startup_ns(), std::nullopt);
  EXPECT_EQ(summary.corpora()[0].tallies[1].startup_ns(), 5);
}

TEST(ReportFormats, DoNotRankALoneStrategy) {
  Summary summary({made_up_run(1, 10, {"a"})});
  summary.add(clocked_chunk(0, 10, 1, 1));
  summary.add(rounds_of({100}));
  EXPECT_THAT(
      text_report(summary, "", false),
      testing::AllOf(HasSubstr("100 ns"), Not(HasSubstr("rank")), Not(HasSubstr("vs best"))));
}

TEST(ReportFormats, NameNoWinnerAmongStrategiesThatTie) {
  Summary summary({made_up_run(1, 10, {"a", "b", "c"})});
  summary.add(clocked_chunk(0, 10, 1, 3));
  summary.add(rounds_of({100, 104, 200}));
  const CorpusSummary& corpus = summary.corpora()[0];
  for (const size_t i : {0, 1, 2}) EXPECT_EQ(corpus.rank_of(corpus.tallies[i]), i < 2 ? 1 : 3);
  EXPECT_THAT(text_report(summary, "", false), Not(HasSubstr("fastest")));
  EXPECT_THAT(markdown_report(summary), HasSubstr("| c0 | - | - | - | a tie: a, b |"));
  for (const std::string& report :
       {markdown_report(summary), junit_report(summary), html_report(summary)}) {
    EXPECT_THAT(report, HasSubstr("+-5.0%"));
  }
}

TEST(ReportFormats, RankNoHeuristicThatMissedCertainCells) {
  Summary summary({made_up_run(1, 10, {"hasty", "whole"})});
  ChunkRecord chunk = clocked_chunk(0, 10, 1, 2);
  chunk.results[0].certain_cells = 20;
  chunk.results[0].certain_cells_found = 19;
  summary.add(chunk);
  summary.add(rounds_of({1, 200}));
  const CorpusSummary& corpus = summary.corpora()[0];
  EXPECT_EQ(corpus.rank_of(corpus.tallies[0]), std::nullopt);
  EXPECT_EQ(corpus.rank_of(corpus.tallies[1]), 1);
  EXPECT_EQ(corpus.fastest_ns_per_instance(), 200);
  EXPECT_THAT(markdown_report(summary), HasSubstr("hasty missed certain cells"));
}

TEST(SummaryModel, SamplesPairedTimesEvenlyInAnyOrder) {
  const std::vector chunks{clocked_chunk(0, 8000, 8, 2), clocked_chunk(8000, 2000, 1, 2)};
  const auto sample_of = [&](std::initializer_list<size_t> order) {
    Summary summary({made_up_run(1, 10'000, {"a", "b"})});
    for (const size_t chunk : order) summary.add(chunks[chunk]);
    const auto& slowest = summary.corpora()[0].tallies[1].slowest.slowest_first();
    EXPECT_EQ(slowest.size(), SlowestInstances::capacity);
    EXPECT_EQ(slowest.front().instance, 10'000);
    EXPECT_EQ(slowest.back().time_ns, 2 * 9996);
    std::vector<uint64_t> instances;
    for (const auto& [lot, row] : summary.corpora()[0].paired_times.rows()) {
      EXPECT_THAT(row.times_ns, testing::ElementsAre(row.instance, 2 * row.instance));
      instances.push_back(row.instance);
    }
    return instances;
  };
  const std::vector<uint64_t> sample = sample_of({0, 1});
  EXPECT_EQ(sample.size(), PairedTimes::capacity);
  EXPECT_EQ(sample, sample_of({1, 0}));
  // The second chunk has a fifth of the instances, but two thirds of those that were clocked.
  EXPECT_NEAR(std::ranges::count_if(sample, [](uint64_t n) { return n > 8000; }), 100, 30);
}

TEST(SummaryModel, ShowsTheLoadOfTheBusiestShard) {
  std::vector shards(3, made_up_run(1, 10, {"a"}));
  for (RunRecord& shard : shards) shard.jobs = shard.machine.usable_cores = 8;
  EXPECT_THAT(markdown_report(Summary(shards)), Not(HasSubstr("cores")));
  shards[1].jobs = 3;
  shards[1].machine.usable_cores = 2;
  const Summary summary(shards);
  EXPECT_EQ(summary.run().jobs, 3);
  EXPECT_THAT(markdown_report(summary), HasSubstr("more jobs than cores"));
  EXPECT_THAT(markdown_report(summary), HasSubstr("The shards differ in jobs or cores"));
}

TEST(ReportFormats, NeverRankAQuickFailure) {
  RunRecord run = made_up_run(1, 10, {"quitter", "steady", "slow"});
  ChunkRecord chunk = clocked_chunk(0, 10, 1, 3);
  chunk.results[0].outcomes = {{Outcome::verified, 8}, {Outcome::wrong, 1}, {Outcome::crash, 1}};
  Summary summary({run});
  summary.add(chunk);
  summary.add(rounds_of({1, 2, 3}));

  EXPECT_THAT(markdown_report(summary),
              HasSubstr(R"(| c0 | steady | 2.00 ns | +-5.0% | 1.50x as fast as slow |)"));
  EXPECT_THAT(
      html_report(summary),
      HasSubstr("<td>steady<td class=n>2.00 ns<td class=n>+-5.0%<td>1.50x as fast as slow"));
  for (const std::string& report :
       {markdown_report(summary), html_report(summary), junit_report(summary)}) {
    EXPECT_THAT(report, Not(HasSubstr("1.00 ns")));
  }

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(junit_report(summary).c_str()));
  for (const char* path : {"/testsuites[@tests=6][@failures=2][@errors=1][@skipped=0]",
                           "//testcase[@classname='c0.quitter'][@name='instance 9']/failure",
                           "//testcase[@classname='c0.quitter'][@name='instance 10']/error",
                           "//testcase[@classname='c0.steady'][@time]"}) {
    EXPECT_TRUE(junit.select_node(path)) << path;
  }
  EXPECT_FALSE(junit.select_node("//testcase[@classname='c0.quitter'][@time]"));
}

TEST(ReportFormats, KeepNamesAndReasonsInert) {
  const std::string hostile = "<b>]]>&\x1b[2J\xff\n# {}";
  Summary summary({made_up_run(1, 1, {hostile})});
  summary.add({.size = 1,
               .results = {{.outcomes = {{Outcome::wrong, 1}},
                            .findings = {{1, hostile, hostile, hostile}}}}});
  for (const std::string& report :
       {text_report(summary, "", false), json_report(summary), markdown_report(summary),
        junit_report(summary), html_report(summary)}) {
    EXPECT_EQ(report.find_first_of("\x1b\xff"), std::string::npos);
    EXPECT_THAT(report, Not(HasSubstr("\n# {}")));
  }
  for (const std::string& report : {markdown_report(summary), junit_report(summary),
                                    html_report(summary), latex_report(summary)}) {
    EXPECT_THAT(report, Not(HasSubstr("<b>]")));
  }
}

TEST(ReportFormats, MarkdownTextStartsNoMarkup) {
  EXPECT_EQ(markdown_text("hard-9.txt (b)"), "hard-9.txt (b)");
  EXPECT_EQ(markdown_text("1. a|b [c](d) `e` <f> \\"), R"(1\. a\|b \[c\](d) \`e\` \<f\> \\)");
  EXPECT_EQ(markdown_text("- http://a www.b @c"), R"(\- http\://a www\.b @&#8288;c)");
}

TEST(ReportFormats, StayWithinTheirLimitsWhenEverythingFails) {
  constexpr size_t corpora = 100;
  constexpr uint64_t instances = 100'000;
  Summary summary({made_up_run(corpora, instances, {"a", "b", "c"})});
  ChunkRecord chunk = clocked_chunk(0, instances, 200, 3);
  chunk.results[2].outcomes[0].outcome = Outcome::wrong;
  for (uint64_t i = 1; i <= 30; ++i)
    chunk.results[2].findings.push_back({i, "", std::string(1000, '&')});
  for (; chunk.corpus < corpora; ++chunk.corpus) summary.add(chunk);

  EXPECT_LT(html_report(summary).size(), 2'000'000);
  const std::string markdown = markdown_report(summary);
  EXPECT_LT(markdown.size(), 1 << 20);
  EXPECT_THAT(markdown, testing::StartsWith("## puzzlebench: FAILED: 10,000,000 failures."));
  EXPECT_THAT(markdown, HasSubstr("The rest is cut"));
  const std::string junit = junit_report(summary);
  EXPECT_LT(junit.size(), 30'000'000);
  EXPECT_THAT(junit, HasSubstr(R"(classname="c99.c" name="all instances")"));
}

}  // namespace
}  // namespace puzzlebench

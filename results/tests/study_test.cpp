// The parts of a study's report, on made-up figures.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "results/charts/run_charts.hpp"
#include "results/claimed_counts.hpp"
#include "results/report/growth.hpp"
#include "results/report/latex.hpp"
#include "results/report/reports.hpp"
#include "results/report/run_tables.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;

constexpr uint64_t shoot_out_limit_ns = 1000;

// A corpus for each entry of `times_ns`, which has each strategy's time on each instance. A time of
// 0 is a time-out.
Summary shoot_out(const std::vector<std::vector<std::vector<uint64_t>>>& times_ns) {
  RunRecord run;
  for (const auto& own : times_ns) {
    CorpusRecord& corpus = run.corpora.emplace_back(CorpusRecord{.name = "c", .puzzle = "p"});
    corpus.instances = corpus.planned = own[0].size();
    corpus.time_limit_ns = shoot_out_limit_ns;
    for (size_t s = 0; s < own.size(); ++s)
      corpus.strategies.push_back({.name = std::string(1, 'a' + s), .may_time_out = true});
  }
  Summary summary({run});
  for (size_t c = 0; c < times_ns.size(); ++c) {
    ChunkRecord chunk{.corpus = c, .size = run.corpora[c].instances};
    ChunkRecord rounds{.corpus = c};
    for (uint64_t i = 1; i <= chunk.size; ++i) rounds.charted.push_back({i});
    for (const std::vector<uint64_t>& own : times_ns[c]) {
      const size_t strategy = chunk.results.size();
      ChunkResult& result = chunk.results.emplace_back();
      SingleTimes& single = rounds.single_times.emplace_back(SingleTimes{strategy});
      for (const uint64_t ns : own) {
        result.outcomes.push_back({ns > 0 ? Outcome::verified : Outcome::timeout, 1});
        result.time_ns += ns > 0 ? ns : shoot_out_limit_ns;
        single.times.push_back({ns, result.outcomes.size()});
      }
      const double mean = static_cast<double>(result.time_ns) / static_cast<double>(chunk.size);
      rounds.timings.push_back({strategy, 3, {mean, 0.99 * mean, 1.01 * mean}, true});
    }
    summary.add(chunk);
    summary.add(rounds);
  }
  return summary;
}

std::vector<std::pair<double, double>> places_of(const Series& series) {
  std::vector<std::pair<double, double>> places;
  places.reserve(series.points.size());
  for (const Point& point : series.points) places.emplace_back(point.x, point.y);
  return places;
}

TEST(StudyCharts, AnUnsolvedInstanceEndsACurveEarly) {
  const Summary summary = shoot_out({{{5, 40, 0, 10}, {10, 20, 30, 40}}});
  const CorpusView corpus = corpus_views(summary)[0];
  const InstanceTimes times(corpus);
  Styles styles;
  const std::vector<Chart> charts = instance_charts(corpus, times, styles);
  using Place = std::pair<double, double>;
  EXPECT_EQ(charts[0].series[1].name, "a");
  EXPECT_THAT(places_of(charts[0].series[1]), ElementsAre(Place(1, 5), Place(2, 10), Place(3, 40)));
  EXPECT_EQ(charts[0].x.max, 4);
  EXPECT_THAT(places_of(charts[1].series[1]),
              ElementsAre(Place(1, 0.5), Place(2, 0.75), Place(5, 0.75)));
  EXPECT_THAT(places_of(charts[1].series[0]),
              ElementsAre(Place(1, 0.5), Place(2, 0.75), Place(4, 1), Place(5, 1)));

  const std::vector<Loss> losses = times.worst_losses(times.strategies[1], 5);
  ASSERT_EQ(losses.size(), 2);
  EXPECT_EQ(times.name_of_instance(times.instances[losses[0].instance].instance), "#3");
  EXPECT_EQ(losses[1].ratio, 2);
}

TEST(StudyTables, GoByRankAndEndWithTheGeometricMean) {
  const Summary summary = shoot_out({{{0, 10}, {80, 80}, {10, 10}}, {{1, 1}, {20, 20}, {10, 10}}});
  const std::vector<CorpusView> corpora = corpus_views(summary);
  std::vector<Row> rows = results_table(corpora[0], {"b"}).rows;
  for (Row& row : rows) row.resize(7);
  EXPECT_THAT(rows, ElementsAre(Row{"1", "c", "10.0 ns", "+-1.0%", "0.125x", "2", "10.0 ns"},
                                Row{"2", "b", "80.0 ns", "+-1.0%", "1.00x", "2", "80.0 ns"},
                                Row{"-", "a", "> 505 ns", "-", "-", "1", "1.00 us"}));
  EXPECT_THAT(closing_tables(corpora, {"b"}).back().table.rows,
              ElementsAre(Row{"c", "0.250x", "2 of 2", "1", "4 of 4", "10.0 ns"},
                          Row{"b", "1.00x", "2 of 2", "0", "4 of 4", "50.0 ns"},
                          Row{"a", "0.0500x", "1 of 2", "1", "3 of 4", "503 ns"}));
}

TEST(StudyTables, NameTheCommitOfASolver) {
  RunRecord run;
  run.corpora.emplace_back().strategies = {
      {.name = "a", .commit = "0123456789", .has_changes = true}};
  const Summary summary({run});
  for (const std::string& report : {text_report(summary, "", false), html_report(summary)})
    EXPECT_THAT(report, testing::HasSubstr("a: commit 0123456, with changes."));
  EXPECT_THAT(json_report(summary), testing::HasSubstr(R"("commit": "0123456789")"));
}

TEST(StudyTables, AlignWideLettersInATerminal) {
  EXPECT_EQ(text_table({{{"name"}, {"n", true}}, {{"数独é", "10"}, {"a\n", "2"}}}),
            "  name    n\n  数独é  10\n  a\\n     2\n");
}

TEST(StudyGrowth, FindsTheExponentAndWidensItForABend) {
  const auto fitted = [](double middle_ns) {
    return *fit_exponent(
        {{10, {100, 100, 100}}, {100, {middle_ns, middle_ns, middle_ns}}, {1000, {1e5, 1e5, 1e5}}});
  };
  EXPECT_NEAR(fitted(100 * std::pow(10, 1.5)).low, 1.5, 1e-4);
  EXPECT_NEAR(fitted(1000).value, 1.5, 1e-9);
  EXPECT_LT(fitted(1000).low, 1);
  EXPECT_FALSE(fit_exponent({{10, {1, 1, 1}}}));
  EXPECT_NEAR(fit_exponent({{1, {1, 0.9, 1.1}}, {10, {10, 9, 11}}})->high,
              1 + std::sqrt(2) * std::log10(1.1), 1e-9);
}

TEST(StudyLatex, NamesStartNoCommand) {
  EXPECT_EQ(latex_text(R"([a_b] 5% & \x{$#} --f)"),
            R"({[}a\_b{]} 5\% \& \textbackslash{}x\{\$\#\} -{}-f)");
  EXPECT_THAT(latex_table({{{"s"}, {"t", true}, {"i", true}}, {{"2x", "> 1.20 us", "+-2.5%"}}}, ""),
              testing::HasSubstr(R"(2x & $>$\,1.20 $\mu$s & $\pm$2.5\% \\)"));
}

TEST(StudyCharts, LongNamesStayApart) {
  const std::string start(30, 's');
  const std::string end(30, 'e');
  const std::vector<std::string> labels =
      shortened({start + "A" + end, start + "B" + end, start + "A" + end + "2", "short"}, 20);
  EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 4);
  EXPECT_THAT(labels[1], testing::HasSubstr("B"));
  EXPECT_EQ(labels[3], "short");
}

TEST(StudyClaims, CountsReadBackAsTheyWereWritten) {
  const std::string text = to_text(std::vector<CountStreak>{{1, 4000}, {0}, {std::nullopt, 95}});
  EXPECT_EQ(text, "1*4000 0 ?*95");
  EXPECT_EQ(to_text(parse_counts(text)), text);
}

}  // namespace
}  // namespace puzzlebench

// trend_report() of trend.hpp. The tables are worked out once, and each format lays them out.
#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"
#include "results/history/trend.hpp"
#include "results/report/csv.hpp"
#include "results/report/html/page.hpp"
#include "results/report/junit.hpp"
#include "results/report/latex.hpp"
#include "results/report/markdown.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

struct Section {
  std::string title;
  Table table;
};

std::string describe_commit(const Trend& trend, const Step& step) {
  const Commit& commit = trend.commits[step.commit];
  const std::string& before = trend.commits[step.after].hash;
  return title_of(commit) +
         (commit.parent == before ? "" : fmt::format(" (or one since {:.7})", before));
}

Table step_table(const Trend& trend) {
  Table table{{{"change"}, {"corpus"}, {"strategy"}, {"commit"}, {"first failure"}}};
  for (const Step& step : trend.steps) {
    const TrendLine& line = trend.lines[step.line];
    table.rows.push_back({describe_change(step), line.corpus, line.strategy,
                          describe_commit(trend, step),
                          step.first_failure.empty() ? "-" : step.first_failure});
  }
  return table;
}

Table series_table(const Trend& trend) {
  Table table{{{"corpus"},
               {"strategy"},
               {"commits", true},
               {"from"},
               {"to"},
               {"last time", true},
               {"over reference", true},
               {"interval", true},
               {"reference"},
               {"new series"}}};
  const auto short_hash = [&](const TrendPoint& point) {
    return trend.commits[point.commit].hash.substr(0, 7);
  };
  for (const TrendLine& line : trend.lines) {
    for (const TrendSeries& series : line.series) {
      const TrendPoint& last = series.points.back();
      table.rows.push_back(
          {line.corpus, line.strategy, format_count(series.points.size()),
           short_hash(series.points.front()), short_hash(last),
           format_duration(last.ns_per_instance), fmt::format("{:.3f}x", last.ratio.median),
           fmt::format("{:.3f} to {:.3f}", last.ratio.lower, last.ratio.upper),
           series.reference.substr(0, 7), series.cause.empty() ? "-" : series.cause});
    }
  }
  return table;
}

Table failing_table(const Trend& trend) {
  Table table{{{"corpus"}, {"strategy"}, {"failures", true}, {"first failure"}}};
  for (const TrendLine& line : trend.lines) {
    if (!line.is_broken()) continue;
    const BrokenCommit& last = line.broken.back();
    table.rows.push_back(
        {line.corpus, line.strategy, format_count(last.failures), last.first_failure});
  }
  return table;
}

std::vector<Section> sections_of(const Trend& trend) {
  Table unbuilt{{{"strategy"}, {"commit"}}};
  for (const auto& [commit, strategy] : trend.unbuilt)
    unbuilt.rows.push_back({strategy, title_of(trend.commits[commit])});
  std::vector<Section> sections{{"Steps", step_table(trend)},
                                {"Failing at the last commit", failing_table(trend)},
                                {"Series", series_table(trend)},
                                {"Commits that did not build", unbuilt}};
  std::erase_if(sections, [](const Section& section) { return section.table.rows.empty(); });
  for (Section& section : sections) section.table.drop_empty_columns();
  return sections;
}

bool is_failing(const Trend& trend) {
  return std::ranges::any_of(trend.lines, &TrendLine::is_broken);
}

std::string headline_of(const Trend& trend) {
  const bool has_seams = std::ranges::any_of(
      trend.lines, [](const TrendLine& line) { return line.series.size() > 1; });
  return fmt::format("{} in {}{}.{}",
                     trend.steps.empty() ? "No step" : format_count(trend.steps.size(), "step"),
                     format_count(trend.commits.size(), "commit"),
                     is_failing(trend) ? ", and the last one fails" : "",
                     has_seams ? " A step between two series cannot be seen." : "");
}

std::string as_page(const Trend& trend) {
  const bool has_slowed = std::ranges::count(trend.steps, Step::Kind::slower, &Step::kind) > 0;
  Page page{.conclusion = headline_of(trend),
            .tone = is_failing(trend) ? "failed"
                    : has_slowed      ? "incomplete"
                                      : "passed",
            .time = fmt::format("{:%F}", fmt::gmtime(std::clamp<int64_t>(trend.commits.back().time,
                                                                         0, int64_t{1} << 37))),
            .details = html("<p>The last commit is {}</p>", title_of(trend.commits.back()))};
  Html charts;
  for (const Chart& chart : trend_charts(trend)) charts += html_chart(chart);
  page.body = html("<section><h2>Trend</h2>{}</section>", charts);
  for (const Section& section : sections_of(trend)) {
    page.body +=
        html("<section><h2>{}</h2>{}</section>", section.title, html_table("trend", section.table));
  }
  return html_page(page);
}

std::string as_csv(const Trend& trend) {
  std::string text =
      "commit,subject,corpus,strategy,series,ratio,low,high,solver_ns_per_instance\n";
  for (const TrendLine& line : trend.lines) {
    for (size_t series = 0; series < line.series.size(); ++series) {
      for (const auto& [position, ratio, time_ns] : line.series[series].points) {
        const Commit& commit = trend.commits[position];
        text +=
            fmt::format("{},{},{},{},{},{:.5f},{:.5f},{:.5f},{:.1f}\n", csv_text(commit.hash),
                        csv_text(commit.subject), csv_text(line.corpus), csv_text(line.strategy),
                        series + 1, ratio.median, ratio.lower, ratio.upper, time_ns);
      }
    }
  }
  return text;
}

std::string as_junit(const Trend& trend) {
  JunitSuite suite{.name = "puzzlebench history"};
  for (const TrendLine& line : trend.lines) {
    suite.cases.push_back({.classname = line.corpus,
                           .name = line.strategy,
                           .status = line.is_broken() ? JunitStatus::failure : JunitStatus::passed,
                           .message = line.is_broken() ? line.broken.back().first_failure : ""});
  }
  for (const Step& step : trend.steps) {
    suite.cases[step.line].details.push_back(describe_change(step) + " at " +
                                             describe_commit(trend, step));
  }
  return junit_document({suite});
}

}  // namespace

std::string trend_report(const Trend& trend, std::string_view format) {
  if (format == "json") return trend_json(trend);
  if (format == "html") return as_page(trend);
  if (format == "csv") return as_csv(trend);
  if (format == "junit") return as_junit(trend);
  std::string text;
  for (const auto& [title, table] : sections_of(trend)) {
    text += format == "latex"      ? latex_table(table, title)
            : format == "markdown" ? fmt::format("### {}\n\n{}", title, markdown_table(table))
                                   : fmt::format("{}\n{}\n", title, text_table(table));
  }
  if (format == "markdown")
    return fit_step_summary(fmt::format("## {}\n\n{}", headline_of(trend), text));
  return format == "latex" ? text : text + headline_of(trend) + '\n';
}

}  // namespace puzzlebench

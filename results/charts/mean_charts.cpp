// The charts that are made from whole corpora's times.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/numbers.hpp"
#include "results/charts/run_charts.hpp"
#include "results/report/growth.hpp"
#include "results/report/ranking.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

Axis mean_time_axis() { return {"time per instance", "time_ns", Unit::duration, true}; }

// With the time as y. Nothing if there is not even a bound.
std::optional<Point> time_point(double x, const ResultView& result) {
  const std::optional<Time> time = result.tally.time();
  if (!time || time->ns.value <= 0) return std::nullopt;
  Point point{.x = x, .y = time->ns.value};
  if (time->kind == Time::Kind::steady) {
    point.low = time->ns.low;
    point.high = time->ns.high;
  }
  if (time->kind == Time::Kind::at_least) point.bound = Bound::at_least;
  if (time->kind == Time::Kind::at_most) point.bound = Bound::at_most;
  return point;
}

// Values that span a wide range go on a log scale, and a few get a tick each.
void fit_parameter_axis(Chart& chart, bool is_size) {
  constexpr size_t max_own_ticks = 7;
  std::set<double> values;
  for (const Series& series : chart.series) {
    for (const Point& point : series.points) values.insert(point.x);
  }
  if (values.empty()) {
    chart.series.clear();
    chart.note = "Left out: no strategy has a time.";
    return;
  }
  const auto [least, most] = std::pair(*values.begin(), *values.rbegin());
  Axis& axis = chart.x;
  axis.is_log = least > 0 && (is_size || most >= 8 * least);
  if (!is_size && values.size() > 1 && values.size() <= max_own_ticks) {
    axis.min = axis.is_log ? least / 1.2 : least - (most - least) / 20;
    axis.max = axis.is_log ? most * 1.2 : most + (most - least) / 20;
    for (const double value : values) axis.ticks.push_back({value, fmt::format("{:g}", value)});
  }
  chart.fit_axes();
}

Chart growth_chart(const CorpusSeries& series, Styles& styles) {
  Chart chart{
      .kind = "scaling",
      .subject = series.name,
      .title = "Scaling: " + series.name,
      .caption = fmt::format("Time against {}, with 95% intervals. The exponent is the slope "
                             "of a straight line fitted to the logarithms.",
                             series.against),
      .x = {series.against, series.against},
      .y = mean_time_axis()};
  for (const Growth& growth : series.growths) {
    Series line{growth.strategy, styles.of(growth.strategy), Shape::line};
    if (growth.exponent) line.name += fmt::format(", exponent {:.2f}", growth.exponent->value);
    if (growth.has_interval())
      line.name += fmt::format(" ± {:.2f}", growth.exponent->high - growth.exponent->value);
    for (const ResultView* result : growth.results) {
      auto point = time_point(result->corpus.sweep.position, *result);
      if (!point) continue;
      point->label = result->corpus.name;
      line.points.push_back(*point);
    }
    if (!line.points.empty()) chart.series.push_back(std::move(line));
  }
  fit_parameter_axis(chart, series.growths.front().results.front()->corpus.sweep.is_size);
  return chart;
}

// For each numeric setting of a matrix: a line for each corpus and choice of the other settings.
std::vector<Chart> settings_charts(const std::vector<CorpusView>& corpora) {
  std::map<std::pair<std::string, std::string>, Chart> charts;
  for (const CorpusView& corpus : corpora) {
    for (const ResultView& result : corpus.results) {
      const SweepRecord& sweep = result.strategy.sweep;
      for (const auto& [setting, text] : sweep.parameters) {
        const std::optional<double> value = parse_real(text);
        auto point = value ? time_point(*value, result) : std::nullopt;
        if (!point) continue;
        point->label = result.strategy.name;
        std::vector<Series>& lines = charts[{sweep.entry, setting}].series;
        const std::string name =
            corpus.record.name + sweep.name(setting).substr(sweep.entry.size());
        auto line = std::ranges::find(lines, name, &Series::name);
        if (line == lines.end()) line = lines.insert(line, {name, lines.size(), Shape::line});
        line->points.insert(std::ranges::upper_bound(line->points, *value, {}, &Point::x), *point);
      }
    }
  }
  std::vector<Chart> drawn;
  for (auto& [key, chart] : charts) {
    const auto& [strategy, setting] = key;
    if (std::ranges::none_of(chart.series,
                             [](const Series& line) { return line.points.size() > 1; }))
      continue;
    drawn.push_back({.kind = "setting",
                     .subject = fmt::format("{} {}", strategy, setting),
                     .title = "Settings: " + strategy,
                     .caption = fmt::format("Time against {}, with 95% intervals.", setting),
                     .x = {setting, setting},
                     .y = mean_time_axis(),
                     .series = std::move(chart.series)});
    fit_parameter_axis(drawn.back(), false);
  }
  return drawn;
}

Chart overview_chart(const PuzzleStandings& puzzle, const ReportOptions& options) {
  Chart chart{.kind = "overview",
              .subject = puzzle.name,
              .title = "Overview: " + puzzle.name,
              .caption =
                  "A mark for each corpus on which a strategy has a time, and their "
                  "geometric mean. Further left is faster.",
              .x = {"time " + relative_title(options), "relative_time", Unit::factor, true},
              .y = {.key = "strategy"}};
  for (const OverallStanding& standing : puzzle.strategies) {
    const std::optional<double> mean = standing.relative_time();
    chart.rows.push_back({standing.strategy, mean ? format_factor(*mean) : "-"});
    if (mean && standing.timed < puzzle.corpora.size())
      chart.rows.back().value += fmt::format(" on {}", standing.timed);
  }
  for (const CorpusView* corpus : puzzle.corpora) {
    Series dots{corpus->record.name, chart.series.size()};
    for (const ResultView& result : corpus->results) {
      const auto row = std::ranges::find(chart.rows, result.strategy.name, &ChartRow::name);
      if (const auto ratio = relative_time(result, *corpus, options))
        dots.points.push_back({*ratio, static_cast<double>(row - chart.rows.begin())});
    }
    if (!dots.points.empty()) chart.series.push_back(std::move(dots));
  }
  chart.fit_axes();
  chart.x.min /= std::pow(chart.x.max / chart.x.min, 0.03);  // The best would sit on its name.
  return chart;
}

}  // namespace

std::vector<Chart> study_charts(const std::vector<CorpusView>& corpora,
                                const ReportOptions& options, Styles& styles) {
  constexpr size_t max_marks_in_a_row = 10;
  std::vector<Chart> charts;
  for (const CorpusSeries& series : series_among(corpora))
    charts.push_back(growth_chart(series, styles));
  std::ranges::move(settings_charts(corpora), std::back_inserter(charts));
  for (const PuzzleStandings& puzzle : standings_across(corpora, options)) {
    if (puzzle.corpora.size() <= max_marks_in_a_row && puzzle.strategies.front().timed > 0)
      charts.push_back(overview_chart(puzzle, options));
  }
  return charts;
}

std::vector<Chart> ranking_charts(const CorpusView& corpus) {
  Chart times{.kind = "times",
              .title = "Times",
              .caption = "In order of rank, with 95% intervals. Further left is faster.",
              .x = mean_time_axis()};
  Chart memory{.kind = "memory",
               .title = "Memory",
               .caption = "The most that a solver's processes held at once.",
               .x = {"MiB", "mebibytes", Unit::number, true}};
  const auto add = [](Chart& chart, const ResultView& result, Point point,
                      const std::string& value) {
    if (chart.series.empty()) chart.series.push_back({chart.title});
    point.y = static_cast<double>(chart.rows.size());
    chart.series[0].points.push_back(point);
    chart.rows.push_back({result.strategy.name, value});
  };
  for (const ResultView* result : in_order_of_rank(corpus)) {
    if (auto point = time_point(0, *result)) {
      point->x = point->y;
      std::string value = describe_time(result->tally);
      if (value.ends_with(" us")) value.replace(value.size() - 2, 1, "µ");
      add(times, *result, *point, value);
    }
    const uint64_t bytes = result->tally.peak_memory_bytes;
    if (bytes > 0)
      add(memory, *result, {static_cast<double>(bytes) / (1 << 20)}, format_bytes(bytes));
  }
  if (times.rows.size() < corpus.results.size())
    times.note = "A strategy that has no time has no row.";
  if (memory.rows.empty()) memory.note = "Left out: no memory was measured.";
  std::vector charts{times, memory};
  for (Chart& chart : charts) {
    chart.subject = corpus.record.name;
    chart.y.key = "strategy";
    chart.has_legend = false;
    chart.fit_axes();
  }
  return charts;
}

std::vector<Chart> all_charts(const Summary& summary, const ReportOptions& options) {
  const std::vector<CorpusView> corpora = corpus_views(summary);
  Styles styles;
  std::vector<Chart> charts = study_charts(corpora, options, styles);
  for (const CorpusView& corpus : corpora) {
    const InstanceTimes times(corpus);
    std::ranges::move(ranking_charts(corpus), std::back_inserter(charts));
    std::vector<Chart> own = instance_charts(corpus, times, styles);
    own.push_back(head_to_head(corpus, times, options, styles));
    for (Chart& chart : own) {
      for (const std::string& note : times.notes) chart.note += ' ' + note;
      charts.push_back(std::move(chart));
    }
  }
  std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
  for (const std::string& warning : warnings_of(summary)) {
    for (Chart& chart : charts) chart.note += ' ' + warning;
  }
  return charts;
}

}  // namespace puzzlebench

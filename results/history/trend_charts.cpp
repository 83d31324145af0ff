// trend_charts() of trend.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/history/trend.hpp"

namespace puzzlebench {
namespace {

// More would crowd the legend. The table of steps has them all.
constexpr size_t most_named_steps = 6;

// It is the red one, and is kept for failures.
constexpr size_t failure_style = 5;

size_t next_style(const Chart& chart) {
  return chart.series.size() + (chart.series.size() >= failure_style ? 1 : 0);
}

Axis commit_axis(const Trend& trend) {
  constexpr size_t most_ticks = 5;
  const size_t count = trend.commits.size();
  Axis axis{.title = "commit",
            .key = "commit",
            .unit = Unit::count,
            .min = 0.5,
            .max = static_cast<double>(count) + 0.5};
  const size_t stride = (count - 1) / most_ticks + 1;
  for (size_t i = stride / 2; i < count; i += stride) {
    axis.ticks.push_back({static_cast<double>(i + 1), trend.commits[i].hash.substr(0, 7)});
  }
  return axis;
}

// A commit without a time is drawn at the height of the last one with a time.
Point mark_at(const Trend& trend, const TrendLine& line, size_t commit) {
  const TrendPoint* nearest = nullptr;
  for (const TrendSeries& series : line.series) {
    for (const TrendPoint& point : series.points) {
      if (point.commit <= commit && (nearest == nullptr || point.commit > nearest->commit))
        nearest = &point;
    }
  }
  return {.x = static_cast<double>(commit + 1),
          .y = nearest != nullptr ? nearest->ratio.median : 1,
          .label = title_of(trend.commits[commit])};
}

Series line_of(const Trend& trend, const TrendSeries& series, size_t style) {
  Series drawn{series.cause.empty() ? "time" : "new series, " + series.cause, style, Shape::line};
  for (const TrendPoint& point : series.points) {
    drawn.points.push_back({.x = static_cast<double>(point.commit + 1),
                            .y = point.ratio.median,
                            .low = point.ratio.lower,
                            .high = point.ratio.upper,
                            .label = title_of(trend.commits[point.commit])});
  }
  return drawn;
}

// Each is an upright line, between its commit and the one before.
void mark_steps(const Trend& trend, size_t line, Chart& chart) {
  std::vector<Step> steps;
  std::ranges::copy_if(trend.steps, std::back_inserter(steps),
                       [&](const Step& step) { return step.line == line; });
  if (steps.size() > most_named_steps) {
    chart.note +=
        fmt::format(" The last {} of {} steps are marked.", most_named_steps, steps.size());
    steps.erase(steps.begin(), steps.end() - most_named_steps);
  }
  for (const Step& step : steps) {
    constexpr size_t longest = 48;
    const double x = static_cast<double>(step.commit) + 0.5;
    const std::string title = title_of(trend.commits[step.commit]);
    chart.series.push_back(
        {fmt::format("{}: {}", describe_change(step), shortened({title}, longest).front()),
         step.kind == Step::Kind::broken ? failure_style : next_style(chart),
         Shape::line,
         {{.x = x, .y = chart.y.min, .label = title}, {.x = x, .y = chart.y.max, .label = title}}});
  }
}

Chart chart_of(const Trend& trend, size_t position) {
  const TrendLine& line = trend.lines[position];
  Chart chart{
      .kind = "trend",
      .subject = line.corpus + '-' + line.strategy,
      .title = fmt::format("{} on {}", line.strategy, line.corpus),
      .caption = "Each commit's time over that of the reference commit, with its 95% interval.",
      .x = commit_axis(trend),
      .y = {"time over the reference's", "ratio", Unit::factor}};
  for (const TrendSeries& series : line.series) {
    chart.series.push_back(line_of(trend, series, next_style(chart)));
  }
  chart.note = line.series.empty()
                   ? "No commit could be timed."
                   : fmt::format("The reference is {:.7}.", line.series.back().reference);
  if (!line.broken.empty()) {
    Series broken{"commits that fail", failure_style};
    for (const BrokenCommit& one : line.broken)
      broken.points.push_back(mark_at(trend, line, one.commit));
    chart.series.push_back(broken);
  }
  // Noise must not fill the chart, and so look like change.
  double least = 0.97;
  double most = 1.03;
  for (const TrendSeries& series : line.series) {
    for (const TrendPoint& point : series.points) {
      least = std::min(least, point.ratio.lower);
      most = std::max(most, point.ratio.upper);
    }
  }
  const double span = most - least;
  const double power = std::pow(10, std::floor(std::log10(span / 2)));
  const double stride = power * (span / power > 12 ? 5 : span / power > 6 ? 2 : 1);
  const auto first = static_cast<int>(std::floor(least / stride));
  const auto last = static_cast<int>(std::ceil(most / stride));
  for (int i = first; i <= last; ++i)
    chart.y.ticks.push_back({i * stride, fmt::format("{:.4g}×", i * stride)});
  chart.y.min = first * stride;
  chart.y.max = last * stride;
  mark_steps(trend, position, chart);
  return chart;
}

}  // namespace

std::vector<Chart> trend_charts(const Trend& trend) {
  std::vector<Chart> charts;
  charts.reserve(trend.lines.size());
  for (size_t line = 0; line < trend.lines.size(); ++line) charts.push_back(chart_of(trend, line));
  return charts;
}

}  // namespace puzzlebench

// The charts that are made from the times of single instances. In the cactus plot and in the
// performance profile (Dolan and Moré), a curve stops short by the instances that were not solved.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "results/charts/run_charts.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_curve_points = 200;
constexpr auto needs_two = "Left out: it needs two strategies with the times of single instances.";

// `least` and `most` are the sizes of the strategies' samples.
std::string describe_basis(const CorpusView& corpus, uint64_t least, uint64_t most) {
  const uint64_t finished = corpus.done.finished_instances;
  const std::string all = finished < corpus.record.instances
                              ? fmt::format("{} finished instances, of {}", format_count(finished),
                                            format_count(corpus.record.instances))
                              : format_count(finished, "instance");
  if (least >= finished)
    return fmt::format("From {} {}.", finished < corpus.record.instances ? "the" : "all", all);
  if (least == most) return fmt::format("From a random {} of the {}.", format_count(least), all);
  return fmt::format("From a random {} to {} of the {}.", format_count(least),
                     format_count(std::min(most, finished)), all);
}

std::string describe_distributions(const CorpusView& corpus, const InstanceTimes& times) {
  std::vector<uint64_t> sizes;
  for (const ClockedStrategy& one : times.strategies) {
    if (!one.distribution.empty()) sizes.push_back(one.distribution_basis);
  }
  if (sizes.empty()) return "Left out: no strategy has the times of single instances.";
  return describe_basis(corpus, std::ranges::min(sizes), std::ranges::max(sizes));
}

Series series_for(const ClockedStrategy& clocked, Styles& styles, Shape shape) {
  return {clocked.label, styles.of(clocked.result->strategy.name), shape};
}

double total_weight_of(const ClockedStrategy& clocked) {
  uint64_t total = 0;
  for (const auto [last_ns, weight] : clocked.distribution) total += weight;
  return static_cast<double>(total);
}

void finish_curves(Chart& chart) {
  if (std::ranges::all_of(chart.series, [](const Series& one) { return one.points.empty(); }))
    chart.series.clear();
  chart.fit_axes();
  chart.thin_curves(max_curve_points);
}

Chart cactus_plot(const CorpusView& corpus, const InstanceTimes& times, Styles& styles) {
  Chart chart{.kind = "cactus",
              .title = "Cactus plot",
              .caption =
                  "How many instances each solves within a given time for one. Lower and "
                  "further right is better.",
              .note = describe_distributions(corpus, times),
              .x = {"instances solved", "solved", Unit::count},
              .y = {"time", "time_ns", Unit::duration, true}};
  for (const ClockedStrategy& clocked : times.strategies) {
    Series& curve = chart.series.emplace_back(series_for(clocked, styles, Shape::curve));
    const double scale =
        static_cast<double>(clocked.result->tally.solved()) / total_weight_of(clocked);
    double within = 0;
    for (const auto [last_ns, weight] : clocked.distribution) {
      within += static_cast<double>(weight);
      curve.points.push_back({std::round(within * scale), static_cast<double>(last_ns)});
    }
  }
  fit_axis(chart.x, 0, static_cast<double>(corpus.done.finished_instances));
  finish_curves(chart);
  return chart;
}

Chart latency_distribution(const CorpusView& corpus, const InstanceTimes& times, Styles& styles) {
  constexpr double bins_per_doubling = 2;
  Chart chart{.kind = "latency",
              .title = "Latency distribution",
              .caption = "The share of the instances that takes each time, in steps of 1.4 times.",
              .note = describe_distributions(corpus, times),
              .x = {"time", "time_ns", Unit::duration, true},
              .y = {"instances", "share", Unit::share}};
  for (const ClockedStrategy& clocked : times.strategies) {
    if (clocked.distribution.empty()) continue;
    const Tally& tally = clocked.result->tally;
    const double scale = static_cast<double>(tally.solved()) /
                         static_cast<double>(tally.instances) / total_weight_of(clocked);
    std::map<int, double> shares;
    for (const auto [last_ns, weight] : clocked.distribution) {
      shares[static_cast<int>(bins_per_doubling * std::log2(last_ns + 1))] +=
          scale * static_cast<double>(weight);
    }
    Series& curve = chart.series.emplace_back(series_for(clocked, styles, Shape::curve));
    const int last = shares.rbegin()->first + 1;
    for (int bin = shares.begin()->first - 1; bin <= last; ++bin)
      curve.points.push_back({std::exp2((bin + 0.5) / bins_per_doubling), shares[bin]});
  }
  finish_curves(chart);
  return chart;
}

// `best_ns` has the least time on each instance.
std::vector<Point> profile_steps(const ClockedStrategy& clocked,
                                 const std::vector<double>& best_ns) {
  std::vector<double> ratios;
  for (size_t i = 0; i < best_ns.size(); ++i) {
    if (clocked.times_ns[i] > 0) ratios.push_back(clocked.times_ns[i] / best_ns[i]);
  }
  std::ranges::sort(ratios);
  std::vector<Point> steps{{1, 0}};
  for (size_t i = 0; i < ratios.size(); ++i) {
    if (ratios[i] > steps.back().x) steps.push_back({ratios[i]});
    steps.back().y = static_cast<double>(i + 1) / static_cast<double>(best_ns.size());
  }
  return steps;
}

Chart performance_profile(const CorpusView& corpus, const InstanceTimes& times, Styles& styles) {
  constexpr size_t least_shared = 10;
  Chart chart{.kind = "profile",
              .title = "Performance profile",
              .caption =
                  "The share of the instances that each solves within a factor of the best "
                  "time. Higher is better.",
              .note = needs_two,
              .x = {"time against the best", "ratio", Unit::factor, true},
              .y = {"instances", "share", Unit::share}};
  std::vector<const ClockedStrategy*> shown;
  std::vector<std::string_view> unpaired;
  size_t shared = times.drawn;
  for (const ClockedStrategy& clocked : times.strategies) {
    if (clocked.fair_size < std::min(times.drawn, least_shared)) {
      unpaired.emplace_back(clocked.label);
      continue;
    }
    shown.push_back(&clocked);
    shared = std::min(shared, clocked.fair_size);
  }
  if (shown.size() < 2 || shared == 0) return chart;
  chart.note = describe_basis(corpus, shared, shared);
  if (!unpaired.empty())
    chart.note +=
        fmt::format(" Left out: {} (clocked on other instances).", fmt::join(unpaired, ", "));
  std::vector<double> best_ns(shared, HUGE_VAL);
  for (const ClockedStrategy* clocked : shown) {
    for (size_t i = 0; i < shared; ++i) {
      if (clocked->times_ns[i] > 0) best_ns[i] = std::min(best_ns[i], clocked->times_ns[i]);
    }
  }
  for (const ClockedStrategy* clocked : shown) {
    chart.series.emplace_back(series_for(*clocked, styles, Shape::steps)).points =
        profile_steps(*clocked, best_ns);
  }
  fit_axis(chart.y, 0, 1);
  chart.fit_axes();
  for (Series& steps : chart.series) steps.points.push_back({chart.x.max, steps.points.back().y});
  chart.thin_curves(max_curve_points);
  return chart;
}

}  // namespace

std::vector<Chart> instance_charts(const CorpusView& corpus, const InstanceTimes& times,
                                   Styles& styles) {
  std::vector charts{cactus_plot(corpus, times, styles), performance_profile(corpus, times, styles),
                     latency_distribution(corpus, times, styles)};
  for (Chart& chart : charts) chart.subject = corpus.record.name;
  return charts;
}

std::pair<size_t, size_t> default_rivals(const InstanceTimes& times, const ReportOptions& options) {
  for (size_t i = 1; i < times.strategies.size(); ++i) {
    if (times.strategies[i].result->strategy.name == options.relative_to) return {i, 0};
  }
  return {0, 1};
}

Chart head_to_head(const CorpusView& corpus, const InstanceTimes& times,
                   const ReportOptions& options, Styles& styles) {
  Chart chart{.kind = "head-to-head",
              .subject = corpus.record.name,
              .title = "Head to head",
              .caption = "A dot for each instance. An unsolved one is drawn at the time limit.",
              .note = needs_two,
              .has_legend = false};
  if (times.strategies.size() < 2) return chart;
  const auto [first, second] = default_rivals(times, options);
  const ClockedStrategy& up = times.strategies[first];
  const ClockedStrategy& across = times.strategies[second];
  Series dots = series_for(up, styles, Shape::cloud);
  std::vector<double> all_ns;
  for (size_t i = 0; i < times.instances.size(); ++i) {
    Point point{.label = times.name_of_instance(times.instances[i].instance)};
    for (const auto& [value, clocked] : {std::pair(&point.x, &across), std::pair(&point.y, &up)}) {
      *value = clocked->times_ns[i];
      if (*value != not_solved) continue;
      *value = static_cast<double>(clocked->result->tally.time_limit_ns);
      point.bound = Bound::at_least;
    }
    if (point.x <= 0 || point.y <= 0) continue;
    all_ns.insert(all_ns.end(), {point.x, point.y});
    dots.points.push_back(point);
  }
  if (all_ns.empty()) return chart;
  chart.note = fmt::format("From the {} that both have a result for.",
                           format_count(dots.points.size(), "instance"));
  chart.x = {across.label, "x_ns", Unit::duration, true};
  chart.y = {up.label, "y_ns", Unit::duration, true};
  for (Axis* axis : {&chart.x, &chart.y})
    fit_axis(*axis, std::ranges::min(all_ns), std::ranges::max(all_ns));
  chart.series = {
      dots,
      {"equal times", 0, Shape::guide, {{chart.x.min, chart.x.min}, {chart.x.max, chart.x.max}}}};
  return chart;
}

}  // namespace puzzlebench

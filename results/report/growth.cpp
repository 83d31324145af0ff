#include "results/report/growth.hpp"

#include <algorithm>
#include <cmath>

#include "results/report/ranking.hpp"

namespace puzzlebench {
namespace {

void fit(Growth& growth) {
  std::vector<GrowthPoint> points;
  for (const ResultView* result : growth.results) {
    const double position = result->corpus.sweep.position;
    if (position > 0 && result->tally.ns_per_instance() > 0)
      points.push_back({position, result->tally.time()->ns});
  }
  growth.exponent = fit_exponent(points);
  growth.fitted = points.size();
}

CorpusSeries series_of(std::vector<const CorpusView*> corpora) {
  std::ranges::stable_sort(corpora, std::greater(),
                           [](const CorpusView* corpus) { return corpus->record.sweep.position; });
  const SweepRecord& sweep = corpora.front()->record.sweep;
  CorpusSeries series{sweep.series(), sweep.is_size ? "cells" : sweep.axis};
  for (const CorpusView* corpus : corpora) {
    for (const ResultView* result : in_order_of_rank(*corpus)) {
      auto growth = std::ranges::find(series.growths, result->strategy.name, &Growth::strategy);
      if (growth == series.growths.end())
        growth = series.growths.insert(growth, {result->strategy.name});
      growth->results.insert(growth->results.begin(), result);
    }
  }
  std::ranges::for_each(series.growths, fit);
  std::ranges::stable_sort(series.growths, std::greater(), &Growth::fitted);
  return series;
}

}  // namespace

std::optional<Estimate> fit_exponent(const std::vector<GrowthPoint>& points) {
  const auto differs = [&](const GrowthPoint& point) {
    return point.position != points[0].position;
  };
  if (std::ranges::none_of(points, differs)) return std::nullopt;
  const auto count = static_cast<double>(points.size());
  double mean_x = 0;
  double mean_y = 0;
  for (const auto& [position, time_ns] : points) {
    mean_x += std::log(position) / count;
    mean_y += std::log(time_ns.value) / count;
  }
  double xx = 0;
  double xy = 0;
  double yy = 0;
  double noise = 0;
  for (const auto& [position, time_ns] : points) {
    const double x = std::log(position) - mean_x;
    const double y = std::log(time_ns.value) - mean_y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
    noise += std::pow(x * std::log(time_ns.high / time_ns.value), 2);
  }
  const double slope = xy / xx;
  const double misfit = points.size() < 3
                            ? 0
                            : t_quantile(static_cast<double>(points.size() - 2)) *
                                  std::sqrt(std::max(yy - slope * xy, 0.0) / (count - 2) / xx);
  const double half_width = std::hypot(std::sqrt(noise) / xx, misfit);
  return Estimate{slope, slope - half_width, slope + half_width};
}

std::vector<CorpusSeries> series_among(const std::vector<CorpusView>& corpora) {
  std::vector<std::vector<const CorpusView*>> groups;
  std::map<std::string, size_t> positions;
  for (const CorpusView& corpus : corpora) {
    const std::string name = corpus.record.sweep.series();
    if (name.empty()) continue;
    const auto [found, is_new] = positions.emplace(name, groups.size());
    if (is_new) groups.emplace_back();
    groups[found->second].push_back(&corpus);
  }
  std::vector<CorpusSeries> all;
  for (const auto& group : groups) {
    if (group.size() > 1) all.push_back(series_of(group));
  }
  return all;
}

}  // namespace puzzlebench

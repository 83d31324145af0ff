#include "results/history/trend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "results/history/levels.hpp"

namespace puzzlebench {
namespace {

TrendSeries& series_for(TrendLine& line, const Measurement& measured, const std::string& cpu) {
  const auto found = std::ranges::find_if(line.series, [&](const TrendSeries& series) {
    return series.corpus_hash == measured.corpus_hash && series.cpu == cpu &&
           series.reference == measured.reference;
  });
  if (found != line.series.end()) return *found;
  std::string cause;
  if (!line.series.empty()) {
    const TrendSeries& last = line.series.back();
    cause = last.corpus_hash != measured.corpus_hash ? "the corpus changed"
            : last.cpu != cpu                        ? "another CPU: " + cpu
                                                     : "another reference";
  }
  return line.series.emplace_back(
      TrendSeries{measured.corpus_hash, cpu, measured.reference, cause});
}

// Failures that the reference has too are known ones. New ones on top of those are a step as well.
int severity_of(const Measurement& measured) {
  return measured.new_failures > 0 && measured.failures > measured.new_failures ? 2
         : measured.failures > 0                                                ? 1
                                                                                : 0;
}

}  // namespace

std::string_view name_of(Step::Kind kind) {
  return std::array{"slower", "faster", "broken", "fixed"}.at(static_cast<size_t>(kind));
}

Trend::Trend(const std::vector<CommitRecord>& records) {
  std::map<std::pair<std::string, std::string>, size_t> positions;
  std::map<std::pair<size_t, std::string>, std::pair<size_t, int>>
      last_answers;  // By line and corpus hash.
  for (const CommitRecord& record : records) {
    const bool is_repeat = !commits.empty() && commits.back().hash == record.commit.hash;
    if (!is_repeat) commits.push_back(record.commit);
    const size_t commit = commits.size() - 1;
    for (const std::string& strategy : record.unbuilt) {
      if (!is_repeat) unbuilt.emplace_back(commit, strategy);
    }
    for (const Measurement& measured : record.measurements) {
      const auto [entry, is_new] =
          positions.emplace(std::pair(measured.corpus, measured.strategy), lines.size());
      if (is_new) lines.push_back({measured.corpus, measured.strategy});
      TrendLine& line = lines[entry->second];
      line.last_commit = commit;
      if (measured.ratio > 0) {
        std::vector<TrendPoint>& points = series_for(line, measured, record.cpu).points;
        if (points.empty() || points.back().commit != commit) {
          points.push_back(
              {commit, {measured.ratio, measured.low, measured.high}, measured.ns_per_instance});
        }
      }
      const int severity = severity_of(measured);
      if (severity > 0 && !line.is_broken())
        line.broken.push_back({commit, measured.failures, measured.first_failure});
      auto& last = last_answers.try_emplace({entry->second, measured.corpus_hash}, commit, severity)
                       .first->second;
      if (last.first == commit) continue;
      if (severity != last.second) {
        const bool broke = severity > last.second;
        steps.push_back({commit, last.first, entry->second,
                         broke ? Step::Kind::broken : Step::Kind::fixed, std::nullopt,
                         broke ? measured.first_failure : ""});
      }
      last = {commit, severity};
    }
  }
  for (size_t line = 0; line < lines.size(); ++line) {
    for (const TrendSeries& series : lines[line].series) {
      std::vector<Ratio> ratios;
      for (const TrendPoint& point : series.points) ratios.push_back(point.ratio);
      for (const auto [position, ratio] : find_level_changes(ratios)) {
        steps.push_back({series.points[position].commit, series.points[position - 1].commit, line,
                         ratio > 1 ? Step::Kind::slower : Step::Kind::faster, ratio});
      }
    }
  }
  std::ranges::stable_sort(steps, {}, &Step::commit);
}

std::string title_of(const Commit& commit) {
  return fmt::format("{:.7} {}", commit.hash, commit.subject);
}

std::string describe_change(const Step& step) {
  if (!step.ratio) return step.kind == Step::Kind::broken ? "answers broke" : "answers fixed";
  const double factor = std::max(*step.ratio, 1 / *step.ratio);
  if (factor >= 2) return fmt::format("{:.1f} times {}", factor, name_of(step.kind));
  return fmt::format("{:.1f}% {}", 100 * std::abs(*step.ratio - 1), name_of(step.kind));
}

}  // namespace puzzlebench

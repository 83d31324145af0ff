// What a history shows: the one model from which each of its reports is written.
#pragma once

#include <optional>

#include "results/charts/chart.hpp"
#include "results/gate/rounds.hpp"
#include "results/history/store.hpp"

namespace puzzlebench {

struct TrendPoint {
  size_t commit;  // A position among the trend's.
  Ratio ratio;
  double ns_per_instance;
};

// Times that can be compared: of the same instances, on the same kind of CPU, against one commit.
struct TrendSeries {
  std::string corpus_hash, cpu, reference;
  std::string cause;  // Why it is a new series. Empty for the first.
  std::vector<TrendPoint> points;
};

struct BrokenCommit {
  size_t commit;
  uint64_t failures;
  std::string first_failure;
};

// One strategy on one corpus.
struct TrendLine {
  std::string corpus, strategy;
  std::vector<TrendSeries> series;
  std::vector<BrokenCommit> broken;
  size_t last_commit = 0;

  bool is_broken() const { return !broken.empty() && broken.back().commit == last_commit; }
};

struct Step {
  enum class Kind { slower, faster, broken, fixed };

  size_t commit;
  size_t after;  // The commit that was measured before it. Any in between may be the cause.
  size_t line;
  Kind kind;
  std::optional<double> ratio;
  std::string first_failure;
};

std::string_view name_of(Step::Kind kind);

struct Trend {
  explicit Trend(const std::vector<CommitRecord>& records);

  std::vector<Commit> commits;  // Oldest first.
  std::vector<TrendLine> lines;
  std::vector<Step> steps;                              // By commit.
  std::vector<std::pair<size_t, std::string>> unbuilt;  // A commit and a strategy.
};

// `format` is one of those of a run's report.
std::string trend_report(const Trend& trend, std::string_view format);
std::string trend_json(const Trend& trend);
std::vector<Chart> trend_charts(const Trend& trend);

// "1a2b3c4 Use a hash table"
std::string title_of(const Commit& commit);

// "8.1% slower", or "answers broke"
std::string describe_change(const Step& step);

}  // namespace puzzlebench

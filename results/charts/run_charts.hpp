// The charts of a run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "results/charts/chart.hpp"
#include "results/charts/instance_times.hpp"

namespace puzzlebench {

// Gives each name a style of its own, in the order in which they are first asked for.
class Styles {
 public:
  size_t of(const std::string& name) { return styles_.emplace(name, styles_.size()).first->second; }

 private:
  std::map<std::string, size_t> styles_;
};

// mean_charts.cpp: time against each swept parameter, and each puzzle's strategies across corpora.
std::vector<Chart> study_charts(const std::vector<CorpusView>& corpora,
                                const ReportOptions& options, Styles& styles);

// mean_charts.cpp: the times and the memory, with a row for each strategy.
std::vector<Chart> ranking_charts(const CorpusView& corpus);

// instance_charts.cpp: the cactus plot, the performance profile and the latency distribution.
std::vector<Chart> instance_charts(const CorpusView& corpus, const InstanceTimes& times,
                                   Styles& styles);

// Positions among the strategies of `times`: the named one or else the first, and its best rival.
std::pair<size_t, size_t> default_rivals(const InstanceTimes& times, const ReportOptions& options);

// instance_charts.cpp. The page lets its reader choose the pair, from the same `times`.
Chart head_to_head(const CorpusView& corpus, const InstanceTimes& times,
                   const ReportOptions& options, Styles& styles);

// Those of all the above that have something to show.
std::vector<Chart> all_charts(const Summary& summary, const ReportOptions& options);

}  // namespace puzzlebench

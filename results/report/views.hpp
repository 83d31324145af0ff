// A summary's tallies, each beside the records that describe it.
#pragma once

#include <string>
#include <vector>

#include "results/summary.hpp"

namespace puzzlebench {

struct ReportOptions {
  std::string relative_to;  // The strategy against which times are given; empty for the best.
};

struct ResultView {
  const CorpusRecord& corpus;
  const CorpusSummary& done;
  const StrategyRecord& strategy;
  const Tally& tally;
};

struct CorpusView {
  const CorpusRecord& record;
  const CorpusSummary& done;
  std::vector<ResultView> results;
};

inline std::vector<CorpusView> corpus_views(const Summary& summary) {
  std::vector<CorpusView> views;
  views.reserve(summary.corpora().size());
  for (size_t c = 0; c < summary.corpora().size(); ++c) {
    CorpusView view{summary.run().corpora[c], summary.corpora()[c]};
    for (size_t s = 0; s < view.done.tallies.size(); ++s) {
      view.results.push_back(
          {view.record, view.done, view.record.strategies[s], view.done.tallies[s]});
    }
    views.push_back(std::move(view));
  }
  return views;
}

inline std::vector<ResultView> result_views(const Summary& summary) {
  std::vector<ResultView> views;
  for (const CorpusView& corpus : corpus_views(summary)) {
    for (const ResultView& result : corpus.results) views.push_back(result);
  }
  return views;
}

}  // namespace puzzlebench

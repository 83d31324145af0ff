// The order of strategies on one corpus, and across the corpora of a puzzle.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/report/views.hpp"

namespace puzzlebench {

// Those with a rank, then others that solved everything, then by PAR-2, and bad answers last.
std::vector<const ResultView*> in_order_of_rank(const CorpusView& corpus);

// Its time over the best one, or over that of the strategy which the options name.
std::optional<double> relative_time(const ResultView& result, const CorpusView& corpus,
                                    const ReportOptions& options);

// "vs best" or "vs NAME".
std::string relative_title(const ReportOptions& options);

struct OverallStanding {
  std::string strategy;
  uint64_t corpora = 0, timed = 0, first_places = 0;
  uint64_t instances = 0, solved = 0;
  double sum_of_logs = 0;                   // Of its relative times.
  std::optional<double> total_par2_ns = 0;  // Nothing if it has no score on some corpus.

  // The geometric mean, which gives each corpus the same weight, whichever strategy is the base.
  std::optional<double> relative_time() const;
  std::optional<double> par2_ns() const;
};

// Strategies of different puzzles are unrelated, even if they share a name.
struct PuzzleStandings {
  std::string name;
  std::vector<const CorpusView*> corpora;
  std::vector<OverallStanding> strategies;  // Those timed on the most corpora first, then by time.
};

// For each puzzle that has several corpora and strategies.
std::vector<PuzzleStandings> standings_across(const std::vector<CorpusView>& corpora,
                                              const ReportOptions& options);

}  // namespace puzzlebench

// The tables of a run's report, which every format shows.
#pragma once

#include <string>
#include <vector>

#include "results/report/ranking.hpp"
#include "results/report/table.hpp"

namespace puzzlebench {

// A row for each corpus, with its winner.
Table standings_table(const std::vector<CorpusView>& corpora);

// A row for each strategy, as in_order_of_rank() has them. The outcomes are the last column.
Table results_table(const CorpusView& corpus, const ReportOptions& options);

struct TitledTable {
  std::string title, subject;
  Table table;
};

// The growth along each series, and then each puzzle's summary across its corpora.
std::vector<TitledTable> closing_tables(const std::vector<CorpusView>& corpora,
                                        const ReportOptions& options);

}  // namespace puzzlebench

// The parts of a run's page that vary. run_page.html holds the rest, and has a {name} for each.
#pragma once

#include <vector>

#include "results/charts/run_charts.hpp"
#include "results/report/html/markup.hpp"
#include "results/report/wording.hpp"

namespace puzzlebench {

// failure_cards.cpp
Html failure_cards(const std::vector<FindingList>& lists);

// tables.cpp
Html linked_standings(const std::vector<CorpusView>& corpora);
Html results_tables(const std::vector<CorpusView>& corpora, const ReportOptions& options);
Html counters_table(const Summary& summary);
Html provenance_tables(const Summary& summary);

// chart_figures.cpp
Html study_section(const std::vector<CorpusView>& corpora, const ReportOptions& options,
                   Styles& styles);
Html corpus_charts(const std::vector<CorpusView>& corpora, const ReportOptions& options,
                   Styles& styles);

}  // namespace puzzlebench

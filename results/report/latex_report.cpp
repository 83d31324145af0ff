// A table may be pasted on its own, so its caption carries whatever limits its figures.
#include <fmt/format.h>

#include <algorithm>

#include "results/report/latex.hpp"
#include "results/report/reports.hpp"
#include "results/report/run_tables.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

// A page has no room for all columns.
Table paper_table(const CorpusView& corpus, const ReportOptions& options) {
  Table table = results_table(corpus, options);
  for (const char* title : {"rate", "p50", "p99", "memory", "outcomes"}) {
    const auto column = std::ranges::find(table.columns, title, &Column::title);
    if (column != table.columns.end()) table.drop_column(column - table.columns.begin());
  }
  return table;
}

std::string paper_caption(const CorpusView& corpus) {
  std::string caption = fmt::format("{}: {}. Time per instance, with its 95% interval",
                                    corpus.record.name, describe_corpus(corpus));
  if (!std::ranges::all_of(corpus.done.tallies, &Tally::answered_all))
    caption +=
        "; the limit is " + format_duration(static_cast<double>(corpus.record.time_limit_ns));
  caption += '.';
  for (const ResultView& result : corpus.results) {
    const Tally& tally = result.tally;
    if (tally.failure_count + tally.doubt_count + tally.counts[Outcome::skipped] == 0) continue;
    caption += fmt::format(" {}: {}.", result.strategy.name, describe_outcomes(tally.counts));
  }
  return caption;
}

}  // namespace

std::string latex_report(const Summary& summary, const ReportOptions& options) {
  constexpr size_t max_waiting_floats = 16;  // LaTeX holds only so many back.
  std::string caveats = summary.complete() ? "" : " The run is unfinished.";
  if (!summary.parts().empty()) caveats += " The strategies were timed apart, in several runs.";
  if (summary.cpus().size() > 1) caveats += " The times are pooled from unlike CPUs.";

  std::string out =
      fmt::format("% puzzlebench: {}\n% These tables need \\usepackage{{booktabs}}.\n\n",
                  conclusion_of(summary));
  size_t floats = 0;
  const auto add = [&](const Table& table, const std::string& caption) {
    out += latex_table(table, caption + caveats);
    if (++floats % max_waiting_floats == 0) out += "\\clearpage\n\n";
  };
  const std::vector<CorpusView> corpora = corpus_views(summary);
  for (const CorpusView& corpus : corpora) {
    if (corpus.done.finished_instances > 0)
      add(paper_table(corpus, options), paper_caption(corpus));
  }
  for (const TitledTable& closing : closing_tables(corpora, options))
    add(closing.table, fmt::format("{}: {}.", closing.title, closing.subject));

  std::vector<std::string> notes = footnotes_of(summary);
  std::ranges::copy(circumstances_of(summary), std::back_inserter(notes));
  std::ranges::copy(warnings_of(summary), std::back_inserter(notes));
  if (summary.exit_status() != 0) notes.push_back(conclusion_of(summary));
  for (const CorpusView& corpus : corpora) {
    if (corpus.done.faults.empty()) continue;
    notes.push_back(fmt::format("Corpus {} is at fault: {}.", corpus.record.name,
                                corpus.done.faults.begin()->second.reason));
  }
  out += "{\\footnotesize\\raggedright\n";
  for (const std::string& note : notes) out += latex_text(note) + "\\par\n";
  return out + "}\n";
}

}  // namespace puzzlebench

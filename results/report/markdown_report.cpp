// The conclusion and the warnings come first, so that they survive a cut.
#include <fmt/format.h>

#include "results/report/markdown.hpp"
#include "results/report/reports.hpp"
#include "results/report/run_tables.hpp"
#include "results/report/wording.hpp"

namespace puzzlebench {
namespace {

std::string markdown_findings(const FindingList& list) {
  std::string out = fmt::format("### {}\n\n", markdown_text(list.heading));
  for (const ListedFinding& listed : list.findings) {
    out += fmt::format("- {}\n", markdown_text(listed.sentence()));
  }
  if (!list.remainder.empty()) out += fmt::format("- {}\n", list.remainder);
  return out + '\n';
}

std::string markdown_heading(const std::string& title, const std::string& subject) {
  return fmt::format("### {}\n\n{}\n\n", markdown_text(title), markdown_text(subject));
}

}  // namespace

std::string markdown_report(const Summary& summary, const ReportOptions& options) {
  std::string out = fmt::format("## puzzlebench: {}\n\n", conclusion_of(summary));
  for (const std::string& line : circumstances_of(summary)) out += markdown_text(line) + "\n\n";
  for (const std::string& line : warnings_of(summary))
    out += fmt::format("**{}**\n\n", markdown_text(line));
  for (const FindingList& list : finding_lists(summary)) out += markdown_findings(list);
  const std::vector<CorpusView> corpora = corpus_views(summary);
  out += "### Fastest by corpus\n\n" + markdown_table(standings_table(corpora));
  for (const std::string& line : footnotes_of(summary)) out += markdown_text(line) + "\n\n";
  for (const CorpusView& corpus : corpora) {
    out += markdown_heading(corpus.record.name, describe_corpus(corpus));
    if (corpus.done.finished_instances > 0) out += markdown_table(results_table(corpus, options));
  }
  for (const TitledTable& closing : closing_tables(corpora, options)) {
    out += markdown_heading(closing.title, closing.subject) + markdown_table(closing.table);
  }
  return fit_step_summary(std::move(out));
}

}  // namespace puzzlebench

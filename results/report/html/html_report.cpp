#include <fmt/format.h>

#include "results/report/html/assets.hpp"
#include "results/report/html/page.hpp"
#include "results/report/html/sections.hpp"
#include "results/report/reports.hpp"

namespace puzzlebench {
namespace {

Html finding_links(const std::vector<FindingList>& lists) {
  Html items;
  for (size_t i = 0; i < lists.size(); ++i) {
    items += html(R"(<li><a href="#trouble-{}">{}</a>)", std::to_string(i), lists[i].heading);
  }
  return lists.empty() ? items : html("<ul>{}</ul>", items);
}

const char* verdict_class(const Summary& summary) {
  if (!summary.complete() || summary.exit_status() == 3) return "incomplete";
  return summary.exit_status() == 0 ? "passed" : "failed";
}

}  // namespace

std::string html_report(const Summary& summary, const ReportOptions& options) {
  constexpr size_t max_findings = 30;  // More than a run keeps reproducers of.
  const std::vector<CorpusView> corpora = corpus_views(summary);
  const std::vector<FindingList> lists = finding_lists(summary, max_findings);
  Styles styles;
  const Html study = study_section(corpora, options, styles);
  const Html body{fmt::format(
      fmt::runtime(assets::run_page_html), fmt::arg("standings", linked_standings(corpora).markup),
      fmt::arg("footnotes", html_each("{}<br>", footnotes_of(summary)).markup),
      fmt::arg("failures", failure_cards(lists).markup), fmt::arg("study", study.markup),
      fmt::arg("results", results_tables(corpora, options).markup),
      fmt::arg("corpus_charts", corpus_charts(corpora, options, styles).markup),
      fmt::arg("counters", counters_table(summary).markup),
      fmt::arg("provenance", provenance_tables(summary).markup))};
  return html_page(
      {.conclusion = conclusion_of(summary),
       .tone = verdict_class(summary),
       .time = summary.run().started,
       .details =
           html("{}<p>{}</p>{}", finding_links(lists), html_each("{} ", circumstances_of(summary)),
                html_each(R"(<p class="warning">{}</p>)", warnings_of(summary))),
       .body = body,
       .script = assets::run_page_js});
}

}  // namespace puzzlebench

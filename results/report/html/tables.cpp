#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "results/report/html/sections.hpp"
#include "results/report/run_tables.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

Html outcome_tags(const ResultView& result) {
  return {format_outcomes(result.tally.counts, [&](Outcome outcome, const std::string& part) {
    const bool failed = is_failure(outcome, result.strategy.may_time_out);
    const char* const tone = failed ? "bad" : outcome <= Outcome::agreed ? "good" : "doubtful";
    return html(R"(<span class="{}">{}</span>)", tone, part).markup;
  })};
}

// On a phone the last column is out of sight, so the outcomes also stand under the name.
Html dressed_results(const CorpusView& corpus, const ReportOptions& options) {
  const std::vector<const ResultView*> results = in_order_of_rank(corpus);
  const Table table = results_table(corpus, options);
  return html_table("results", table, [&](size_t row, size_t column, const std::string& text) {
    const ResultView& result = *results[row];
    if (column + 1 == table.columns.size()) return outcome_tags(result);
    Html cell = html(is_fastest(result) ? "<b>{}</b>" : "{}", text);
    if (table.columns[column].numeric) return cell;
    return html(R"({}<small class="narrow">{}</small>)", cell, outcome_tags(result));
  });
}

Html machine_facts(const Summary& summary) {
  const RunRecord& run = summary.run();
  Html facts;
  const auto add = [&](std::string_view name, const std::string& value) {
    facts += html("<dt>{}<dd>{}", name, value);
  };
  add("Build", run.harness);
  add("CPU", fmt::format("{}", fmt::join(summary.cpus(), " and ")));
  add("Load", fmt::format("{} on {}", format_count(run.jobs, "job"),
                          format_count(run.machine.usable_cores, "usable core")));
  add("System", run.machine.system);
  add("Started", run.started);
  return html("<dl>{}</dl>", facts);
}

}  // namespace

Html linked_standings(const std::vector<CorpusView>& corpora) {
  return html_table("standings", standings_table(corpora),
                    [](size_t row, size_t column, const std::string& text) {
                      return column == 0
                                 ? html(R"(<a href="#corpus-{}">{}</a>)", std::to_string(row), text)
                                 : html("{}", text);
                    });
}

Html results_tables(const std::vector<CorpusView>& corpora, const ReportOptions& options) {
  Html tables;
  for (const CorpusView& corpus : corpora) {
    const std::string& handling = corpus.record.handling;
    tables += html(
        R"(<h3 id="corpus-{0}">{1} <span class="note">{2}</span> <a class="note" href="#charts-{0}">charts</a></h3>)",
        std::to_string(&corpus - corpora.data()), corpus.record.name,
        describe_corpus(corpus) + (handling.empty() ? "" : "; " + handling));
    if (corpus.done.finished_instances > 0) tables += dressed_results(corpus, options);
  }
  return tables;
}

Html counters_table(const Summary& summary) {
  Html rows;
  const CorpusRecord* named = nullptr;
  for (const ResultView& result : result_views(summary)) {
    const Tally& tally = result.tally;
    Html list;
    for (size_t i = 0; tally.answered_all() && i < tally.counters.size(); ++i) {
      if (tally.counters[i] == 0) continue;
      const double mean = static_cast<double>(tally.counters[i]) / tally.instances;
      list += html("<span>{} <b>{}</b></span> ", result.strategy.counter_names[i],
                   mean < 0.1 ? fmt::format("{:.2g}", mean) : format_figure(mean));
    }
    if (list.markup.empty()) continue;
    const bool first = std::exchange(named, &result.corpus) != &result.corpus;
    rows += first ? html("<tr><th>{}", result.corpus.name) : html(R"(<tr class="more"><th>)");
    rows += html("<td>{}<td>{}", label_of(result), list);
  }
  if (rows.markup.empty())
    return html("<p>No strategy that answered every instance has counted anything.</p>");
  return html_table("lists", {"corpus", "strategy", "mean per instance, where it is not 0"}, rows);
}

Html provenance_tables(const Summary& summary) {
  Html corpora;
  Html strategies;
  std::set<std::string> listed;
  for (const CorpusRecord& corpus : summary.run().corpora) {
    corpora += html(R"(<tr><th>{}<td class="source">{}<td>{}, {}<td><code>{}</code>)", corpus.name,
                    corpus.source, format_duration(static_cast<double>(corpus.time_limit_ns)),
                    format_bytes(corpus.memory_limit_bytes), corpus.hash);
    for (const StrategyRecord& strategy : corpus.strategies) {
      const Html row = html(R"(<tr><th>{}<td>{}<td class="source">{}<td>{}<td><code>{}</code>)",
                            strategy.name, corpus.puzzle, strategy.source,
                            strategy.commit.empty() ? strategy.version : describe_commit(strategy),
                            strategy.hash);
      if (listed.insert(row.markup).second) strategies += row;
    }
  }
  return html(
      "{}{}{}", machine_facts(summary),
      html_table("sources", {"corpus", "source", "limits", "hash"}, corpora),
      html_table("sources", {"strategy", "puzzle", "source", "version", "hash"}, strategies));
}

}  // namespace puzzlebench

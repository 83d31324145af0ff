#include "results/report/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/report/growth.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

std::string factor_or_dash(std::optional<double> ratio) {
  return ratio ? format_factor(*ratio) : "-";
}

std::string relative_cell(const ResultView& result, const CorpusView& corpus,
                          const ReportOptions& options) {
  if (options.relative_to.empty() && corpus.done.rank_of(result.tally) == 1)
    return is_fastest(result) ? "fastest" : "tie";
  return factor_or_dash(relative_time(result, corpus, options));
}

// The least value of the series at which it had a time-out.
std::string first_time_out(const Growth& growth) {
  for (const ResultView* result : growth.results) {
    const SweepRecord& sweep = result->corpus.sweep;
    if (result->tally.counts[Outcome::timeout] > 0) return sweep.value_of(sweep.axis);
  }
  return "-";
}

TitledTable growth_table(const CorpusSeries& series) {
  Table table{
      {{"strategy"}, {"exponent", true}, {"interval", true}, {"points", true}, {"out of time at"}}};
  for (const Growth& growth : series.growths) {
    const std::optional<Estimate>& exponent = growth.exponent;
    table.rows.push_back(
        {growth.strategy, exponent ? fmt::format("{:.2f}", exponent->value) : "-",
         growth.has_interval() ? fmt::format("+-{:.2f}", exponent->high - exponent->value) : "-",
         fmt::format("{} of {}", growth.fitted, growth.results.size()), first_time_out(growth)});
  }
  table.drop_empty_columns();
  return {series.name, fmt::format("time as a power of {}", series.against), table};
}

TitledTable overall_table(const PuzzleStandings& puzzle, const ReportOptions& options) {
  const bool solve_all = std::ranges::all_of(
      puzzle.strategies, [](const OverallStanding& one) { return one.solved == one.instances; });
  Table table{{{"strategy"},
               {relative_title(options), true},
               {"timed on", true},
               {"first on", true},
               {"solved", true},
               {"PAR-2", true}}};
  for (const OverallStanding& one : puzzle.strategies) {
    table.rows.push_back(
        {one.strategy, factor_or_dash(one.relative_time()),
         fmt::format("{} of {}", one.timed, one.corpora), std::to_string(one.first_places),
         solve_all ? "-"
                   : fmt::format("{} of {}", format_count(one.solved), format_count(one.instances)),
         solve_all ? "-" : duration_or_dash(one.par2_ns())});
  }
  table.drop_empty_columns();
  return {fmt::format("Across {} {} corpora", puzzle.corpora.size(), puzzle.name),
          "the geometric mean, over those that each is timed on", table};
}

}  // namespace

Table standings_table(const std::vector<CorpusView>& corpora) {
  Table table{{{"corpus"}, {"fastest"}, {"time", true}, {"interval", true}, {"margin"}}};
  for (const CorpusView& corpus : corpora) {
    const auto [winner, margin] = standing_of(corpus);
    table.rows.push_back(winner == nullptr ? Row{corpus.record.name, "-", "-", "-", margin}
                                           : Row{corpus.record.name, label_of(*winner),
                                                 describe_time(winner->tally),
                                                 describe_interval(winner->tally), margin});
  }
  return table;
}

Table results_table(const CorpusView& corpus, const ReportOptions& options) {
  const bool solve_all = std::ranges::none_of(corpus.done.tallies, [](const Tally& tally) {
    return tally.par2_ns() && !tally.answered_all();
  });
  const bool is_race = corpus.results.size() > 1;
  Table table{{{"rank", true},
               {"strategy"},
               {"time", true},
               {"interval", true},
               {relative_title(options), true},
               {"solved", true},
               {"PAR-2", true},
               {"start-up", true},
               {"rate", true},
               {"p50", true},
               {"p99", true},
               {"memory", true},
               {"outcomes"}}};
  for (const ResultView* result : in_order_of_rank(corpus)) {
    const Tally& tally = result->tally;
    const std::optional<size_t> rank = corpus.done.rank_of(tally);
    const bool is_bound = tally.answered_all() && !tally.ns_per_instance();
    table.rows.push_back(
        {rank && is_race ? std::to_string(*rank) : "-", label_of(*result), describe_time(tally),
         describe_interval(tally), is_race ? relative_cell(*result, corpus, options) : "-",
         solve_all ? "-" : format_count(tally.solved()),
         solve_all ? "-" : (is_bound ? "< " : "") + duration_or_dash(tally.par2_ns()),
         duration_or_dash(tally.startup_ns()),
         rank ? format_rate(1e9 / *tally.ns_per_instance()) : "-",
         duration_or_dash(tally.percentile_ns(50)), duration_or_dash(tally.percentile_ns(99)),
         tally.peak_memory_bytes > 0 ? format_bytes(tally.peak_memory_bytes) : "-",
         describe_outcomes(tally.counts)});
  }
  table.drop_empty_columns();
  return table;
}

std::vector<TitledTable> closing_tables(const std::vector<CorpusView>& corpora,
                                        const ReportOptions& options) {
  std::vector<TitledTable> tables;
  for (const CorpusSeries& series : series_among(corpora)) tables.push_back(growth_table(series));
  for (const PuzzleStandings& puzzle : standings_across(corpora, options))
    tables.push_back(overall_table(puzzle, options));
  return tables;
}

}  // namespace puzzlebench

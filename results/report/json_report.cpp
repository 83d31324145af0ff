#include <nlohmann/json.hpp>

#include "core/base/numbers.hpp"
#include "results/report/growth.hpp"
#include "results/report/ranking.hpp"
#include "results/report/reports.hpp"
#include "results/report/wording.hpp"

namespace puzzlebench {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json parameter_json(const std::string& text) {
  if (const auto whole = parse_whole(text)) return *whole;
  if (const auto real = parse_real(text)) return *real;
  return text == "true" || text == "false" ? Json(text == "true") : Json(text);
}

Json parameters_json(const ResultView& result) {
  Json parameters = Json::object();
  for (const auto& [name, value] : result.corpus.sweep.parameters)
    parameters[name] = parameter_json(value);
  for (const auto& [name, value] : result.strategy.sweep.parameters)
    parameters[parameters.contains(name) ? "strategy." + name : name] = parameter_json(value);
  return parameters;
}

Json scaling_json(const std::vector<CorpusView>& corpora) {
  Json all = Json::array();
  for (const CorpusSeries& series : series_among(corpora)) {
    for (const Growth& growth : series.growths) {
      const auto& [strategy, results, exponent, fitted] = growth;
      all.push_back({{"series", series.name},
                     {"strategy", strategy},
                     {"exponent", exponent ? Json(exponent->value) : Json()},
                     {"exponent_interval",
                      growth.has_interval() ? Json{exponent->low, exponent->high} : Json()},
                     {"against", series.against},
                     {"points", fitted}});
    }
  }
  return all;
}

Json overall_json(const std::vector<CorpusView>& corpora, const ReportOptions& options) {
  Json all = Json::array();
  for (const PuzzleStandings& puzzle : standings_across(corpora, options)) {
    for (const OverallStanding& standing : puzzle.strategies) {
      all.push_back({{"puzzle", puzzle.name},
                     {"strategy", standing.strategy},
                     {"corpora", standing.corpora},
                     {"corpora_timed", standing.timed},
                     {"first_places", standing.first_places},
                     {"relative_time", or_null(standing.relative_time())},
                     {"instances", standing.instances},
                     {"solved", standing.solved},
                     {"par2_ns", or_null(standing.par2_ns())}});
    }
  }
  return all;
}

Json result_json(const ResultView& result, std::optional<double> relative_time) {
  const auto& [corpus, done, strategy, tally] = result;
  const std::optional<Time> time = tally.time();
  const auto is = [&](Time::Kind kind) { return time && time->kind == kind; };
  Json counts;
  for (size_t i = 0; i < outcome_names.size(); ++i) {
    counts[std::string(outcome_names[i])] = tally.counts.counts[i];
  }
  Json counters = Json::object();
  for (size_t i = 0; i < tally.counters.size(); ++i) {
    counters[strategy.counter_names[i]] = tally.counters[i];
  }
  return {
      {"corpus", corpus.name},
      {"strategy", strategy.name},
      {"instances", tally.instances},
      {"solver_ns_per_instance", or_null(tally.ns_per_instance())},
      {"solver_ns_interval", is(Time::Kind::steady) ? Json{time->ns.low, time->ns.high} : Json()},
      {"solver_ns_at_most", is(Time::Kind::at_most) ? Json(time->ns.high) : Json()},
      {"solver_ns_at_least", is(Time::Kind::at_least) ? Json(time->ns.low) : Json()},
      {"relative_time", or_null(relative_time)},
      {"solved", tally.solved()},
      {"par2_ns", or_null(tally.par2_ns())},
      {"parameters", parameters_json(result)},
      {"startup_ns", or_null(tally.startup_ns())},
      {"rank", or_null(done.rank_of(tally))},
      {"rounds", tally.timing ? tally.timing->rounds : 0},
      {"counts", counts},
      {"puzzle", corpus.puzzle},
      {"task", corpus.task},
      {"planned_instances", corpus.planned},
      {"failed", tally.failure_count},
      {"may_time_out", strategy.may_time_out},
      {"may_be_unconfirmed", strategy.may_be_unconfirmed},
      {"p50_ns", or_null(tally.percentile_ns(50))},
      {"p99_ns", or_null(tally.percentile_ns(99))},
      {"latency_samples", tally.latencies.samples()},
      {"includes_process_start", includes_process_start(result)},
      {"replayed", tally.replayed},
      {"peak_memory_bytes", tally.peak_memory_bytes},
      {"counters", counters},
      {"share_of_certain_cells", or_null(tally.share_of_certain_cells())},
      {"corpus_hash", corpus.hash},
      {"strategy_hash", strategy.hash},
      {"commit", or_null(strategy.commit)},
      {"has_changes", strategy.has_changes}};
}

Json failure_json(const CorpusRecord& corpus, const StrategyRecord& strategy,
                  const Failure& failure) {
  return {{"corpus", corpus.name},
          {"strategy", strategy.name},
          {"instance", failure.finding.instance},
          {"kind", name_of(failure.outcome)},
          {"place", or_null(failure.finding.place)},
          {"reason", or_null(failure.finding.reason)},
          {"reproducer", or_null(failure.finding.reproducer)}};
}

Json run_json(const Summary& summary) {
  const RunRecord& run = summary.run();
  return {{"harness", run.harness},
          {"started", run.started},
          {"jobs", run.jobs},
          {"elapsed_ns", summary.elapsed_ns()},
          {"shards", summary.merged_shards()},
          {"cpus", summary.cpus()},
          {"pools_unlike_cpus", summary.cpus().size() > 1},
          {"timed_apart", !summary.parts().empty()},
          {"usable_cores", run.machine.usable_cores},
          {"system", run.machine.system}};
}

}  // namespace

std::string json_report(const Summary& summary, const ReportOptions& options) {
  const std::vector<CorpusView> corpora = corpus_views(summary);
  Json results = Json::array();
  Json failures = Json::array();
  Json corpus_faults = Json::array();
  for (const CorpusView& view : corpora) {
    const auto& [corpus, done, views] = view;
    for (const ResultView& result : views) {
      results.push_back(result_json(result, relative_time(result, view, options)));
      for (const auto& [instance, failure] : result.tally.failures) {
        failures.push_back(failure_json(corpus, result.strategy, failure));
      }
    }
    for (const auto& [instance, fault] : done.faults) {
      corpus_faults.push_back({{"corpus", corpus.name},
                               {"instance", instance},
                               {"place", or_null(fault.place)},
                               {"reason", fault.reason}});
    }
  }
  const Json report = {{"schema", schema_version},
                       {"complete", summary.complete()},
                       {"results", results},
                       {"failures", failures},
                       {"corpus_faults", corpus_faults},
                       {"run", run_json(summary)},
                       {"scaling", scaling_json(corpora)},
                       {"overall", overall_json(corpora, options)},
                       {"warnings", warnings_of(summary)}};
  // ASCII only, so that no control character in a name reaches a terminal.
  return report.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace puzzlebench

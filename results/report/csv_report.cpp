// CSV has no place for remarks, so what is true of the whole run stands in every row.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "results/report/csv.hpp"
#include "results/report/reports.hpp"
#include "results/report/views.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view csv_header =
    "corpus,instance,strategy,outcome,time_ns,includes_process_start,place,reason,corpus_fault,"
    "run_status,pools_unlike_cpus,solver_ns_per_instance,solver_ns_low,solver_ns_high,startup_ns,"
    "rank,solved,par2_ns,timed_apart\n";

const Finding* finding_for(const std::vector<Finding>& findings, uint64_t instance) {
  const auto found = std::ranges::find(findings, instance, &Finding::instance);
  return found == findings.end() ? nullptr : &*found;
}

// The fields place, reason and corpus_fault.
std::string csv_findings(const Finding* failure, const Finding* fault) {
  if (failure == nullptr && fault == nullptr) return ",,";
  return fmt::format("{},{},{}", csv_text((failure != nullptr ? failure : fault)->place),
                     failure != nullptr ? csv_text(failure->reason) : "",
                     fault != nullptr ? csv_text(fault->reason) : "");
}

// The fields from solver_ns_per_instance on.
std::string csv_time(const ResultView& result) {
  const auto field = [](const auto& figure) { return figure ? fmt::to_string(*figure) : ""; };
  const std::optional<Time> time = result.tally.time();
  const bool has_high = time && time->kind <= Time::Kind::at_most;
  const bool has_low = time && time->kind == Time::Kind::steady;
  return fmt::format("{},{},{},{},{},{},{}", field(result.tally.ns_per_instance()),
                     has_low ? fmt::to_string(time->ns.low) : "",
                     has_high ? fmt::to_string(time->ns.high) : "",
                     field(result.tally.startup_ns()), field(result.done.rank_of(result.tally)),
                     result.tally.solved(), field(result.tally.par2_ns()));
}

// By instance. The rounds' times stand in place of the first pass's.
std::map<uint64_t, uint64_t> clocked_times(const ChunkRecord& chunk, const ChunkResult& result,
                                           const Tally& tally) {
  std::map<uint64_t, uint64_t> times_ns;
  const auto add = [&](const std::vector<TimedInstance>& list) {
    for (const auto [time_ns, instance] : list) {
      if (instance > chunk.first && instance <= chunk.first + chunk.size)
        times_ns[instance] = time_ns;
    }
  };
  if (tally.timing && !tally.timing->latencies.empty()) {
    add(tally.timing->latencies);
    add(tally.timing->slowest);
    return times_ns;
  }
  for (size_t i = 0; i < result.latencies_ns.size(); ++i) {
    times_ns[chunk.first + result.clocked_index(i) + 1] = result.latencies_ns[i];
  }
  add(result.slowest);
  return times_ns;
}

void append_csv_rows(fmt::memory_buffer& out, const ResultView& view, const ChunkRecord& chunk,
                     const ChunkResult& result, std::string_view run_fields, bool is_timed_apart) {
  const std::string corpus_name = csv_text(view.corpus.name);
  const std::string strategy_name = csv_text(view.strategy.name);
  const std::string last_fields =
      fmt::format("{},{},{}", run_fields, csv_time(view), is_timed_apart);
  const std::map<uint64_t, uint64_t> times_ns = clocked_times(chunk, result, view.tally);
  const std::optional<TimingRecord>& timing = view.tally.timing;
  const uint64_t late_instance = timing ? timing->late_finding.instance : 0;
  const bool includes_start =
      view.strategy.includes_process_start && (!timing || timing->latencies.empty());
  auto timed = times_ns.begin();
  uint64_t instance = chunk.first + 1;
  for (const auto [outcome, length] : result.outcomes) {
    for (const uint64_t end = instance + length; instance < end; ++instance) {
      if (timed != times_ns.end() && timed->first < instance) ++timed;
      const bool is_timed =
          is_accepted(outcome) && timed != times_ns.end() && timed->first == instance;
      const bool failed_late = instance == late_instance && is_accepted(outcome);
      fmt::format_to(
          fmt::appender(out), FMT_COMPILE("{},{},{},{},{},{},{},{}\n"), corpus_name, instance,
          strategy_name, name_of(failed_late ? timing->late_failure.outcome : outcome),
          is_timed ? fmt::to_string(timed->second) : "", includes_start,
          csv_findings(failed_late ? &timing->late_finding : finding_for(result.findings, instance),
                       finding_for(chunk.corpus_faults, instance)),
          last_fields);
    }
  }
}

}  // namespace

void write_csv_report(const Study& study, const std::function<void(std::string_view)>& write) {
  const Summary& summary = study.summary();
  const std::string run_fields = fmt::format(
      "{},{}", summary.complete() ? "complete" : "incomplete", summary.cpus().size() > 1);
  write(csv_header);
  if (summary.finished_instances() == 0) write(",,,,,,,,," + run_fields + ",,,,,,,,\n");
  const std::vector<CorpusView> corpora = corpus_views(summary);
  fmt::memory_buffer rows;
  study.for_each_chunk([&](const ChunkRecord& chunk, const Summary::Placement& placement) {
    rows.clear();
    for (size_t i = 0; i < chunk.results.size(); ++i) {
      if (!placement.strategies[i]) continue;
      append_csv_rows(rows, corpora[placement.corpus].results[*placement.strategies[i]], chunk,
                      chunk.results[i], run_fields, !summary.parts().empty());
    }
    write({rows.data(), rows.size()});
  });
}

}  // namespace puzzlebench

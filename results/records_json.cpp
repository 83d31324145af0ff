// The JSON form of the records. A member's name is its key, so renaming one changes the format.
// A key that is absent leaves its member at its default, so a record can gain members.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/input_error.hpp"
#include "results/records.hpp"

namespace puzzlebench {

using nlohmann::json;

void to_json(json& out, const Streak& streak) {
  out = json::array({name_of(streak.outcome), streak.length});
}

void to_json(json& out, const TimedInstance& timed) {
  out = json::array({timed.instance, timed.time_ns});
}

void from_json(const json& in, TimedInstance& timed) { timed = {in.at(1), in.at(0)}; }

void to_json(json& out, const ChartedInstance& charted) {
  out = json::array({charted.instance, charted.place, charted.is_drawn});
}

void from_json(const json& in, ChartedInstance& charted) {
  charted = {in.at(0), in.at(1), in.at(2)};
}

void from_json(const json& in, Streak& streak) {
  const auto name = in.at(0).get<std::string>();
  const auto* const found = std::ranges::find(outcome_names, name);
  if (found == outcome_names.end()) throw InputError("unknown outcome " + quote(name));
  streak = {static_cast<Outcome>(found - outcome_names.begin()), in.at(1).get<uint64_t>()};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SweepRecord, entry, parameters, axis, position,
                                                is_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StrategyRecord, name, family, version, source, hash,
                                                may_time_out, includes_process_start, counter_names,
                                                may_be_unconfirmed, code_files, data_files, sweep,
                                                commit, has_changes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CorpusRecord, name, puzzle, task, limit, instances,
                                                planned, source, hash, settings_hash, time_limit_ns,
                                                memory_limit_bytes, strategies, has_rounds, sweep,
                                                manifest, handling)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MachineRecord, cpu, simd, system, usable_cores,
                                                container_bytes, has_fine_cpu_clock)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Shard, number, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunRecord, format_version, id, harness, started,
                                                jobs, shard, machine, corpora)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, instance, place, reason, reproducer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Estimate, value, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TimingRecord, strategy, rounds, instance_ns,
                                                covers_corpus, is_difference, startup_ns,
                                                first_use_ns, starts_each, latencies, slowest,
                                                late_failure, late_finding)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ChunkResult, outcomes, wall_ns, cpu_ns,
                                                peak_memory_bytes, replayed, counters,
                                                latency_stride, latency_seed, time_ns, starts,
                                                slowest, latencies_ns, findings, data_files,
                                                certain_cells, certain_cells_found)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SingleTimes, strategy, is_unbatched, includes_start,
                                                times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ChunkRecord, corpus, first, size, elapsed_ns,
                                                results, corpus_faults, run, counts, timings,
                                                charted, single_times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BoardLayout, width, height, stride, instance_start,
                                                box_side, box_height, blank, solid, accent,
                                                offending, blank_name, solid_name, accent_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DrawingRecord, layout, has_refuted_witness)

namespace {

// File names and solvers' messages need not be UTF-8.
std::string dump(const json& value, int indent) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace);
}

template <class Record>
Record parse_record(std::string_view text) try {
  return json::parse(text).get<Record>();
} catch (const json::exception& error) {
  throw InputError(error.what());
}

// Most of a journal is these lists, which are read several times faster without a node for each
// number. Each is left empty in what is returned. No string can hold the key, with its bare quotes.
std::string without_latencies(std::string_view text, std::vector<std::vector<uint64_t>>& lists) {
  constexpr std::string_view key = R"("latencies_ns":[)";
  std::string rest;
  for (size_t at = 0; (at = text.find(key)) != std::string_view::npos;) {
    rest += text.substr(0, at + key.size());
    text.remove_prefix(at + key.size());
    std::vector<uint64_t>& list = lists.emplace_back();
    while (!text.starts_with(']')) {
      const auto [end, error] = std::from_chars(text.begin(), text.end(), list.emplace_back());
      if (error != std::errc()) throw InputError("latencies_ns is not a list of whole numbers");
      text = {end, text.end()};
      if (text.starts_with(',')) text.remove_prefix(1);
    }
  }
  return rest.append(text);
}

}  // namespace

std::string to_text(const RunRecord& run) { return dump(run, 2) + '\n'; }

std::string to_text(const ChunkRecord& chunk) { return dump(chunk, -1); }

std::string to_text(const DrawingRecord& drawing) { return dump(drawing, -1) + '\n'; }

RunRecord parse_run_record(std::string_view text) try {
  const json parsed = json::parse(text);
  const int version = parsed.at("format_version");
  if (version > run_format_version) {
    throw InputError(
        fmt::format("this run has format {}, and this puzzlebench reads up to format {}", version,
                    run_format_version));
  }
  auto run = parsed.get<RunRecord>();
  for (CorpusRecord& corpus : run.corpora) {
    // A run in format 1 passed and ranked such claims.
    for (StrategyRecord& strategy : corpus.strategies) strategy.may_be_unconfirmed |= version == 1;
  }
  return run;
} catch (const json::exception& error) {
  throw InputError(error.what());
}

ChunkRecord parse_chunk_record(std::string_view text) {
  std::vector<std::vector<uint64_t>> latencies_ns;
  auto chunk = parse_record<ChunkRecord>(without_latencies(text, latencies_ns));
  if (latencies_ns.size() != chunk.results.size()) return parse_record<ChunkRecord>(text);
  for (size_t i = 0; i < latencies_ns.size(); ++i)
    chunk.results[i].latencies_ns = std::move(latencies_ns[i]);
  return chunk;
}

DrawingRecord parse_drawing_record(std::string_view text) {
  return parse_record<DrawingRecord>(text);
}

}  // namespace puzzlebench

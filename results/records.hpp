// What a run directory stores: one RunRecord, and a ChunkRecord for each finished chunk.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/board_layout.hpp"
#include "core/base/random.hpp"
#include "results/outcome.hpp"

namespace puzzlebench {

inline constexpr int run_format_version = 2;

using FileHashes = std::map<std::string, std::string>;  // By name.

using Parameters = std::vector<std::pair<std::string, std::string>>;  // Names and values, as typed.

// Where a strategy or a corpus stands among the variants of one entry of a manifest.
struct SweepRecord {
  std::string entry;
  Parameters parameters;  // None if the entry was not swept.
  std::string axis;       // The one of them along which a corpus's series runs, if there is one.
  double position = 0;    // Its value; for a size, in cells.
  bool is_size = false;

  // "mine/depth=2/order=best", less one parameter if that is named.
  std::string name(std::string_view without = "") const {
    std::string whole = entry;
    for (const auto& [key, value] : parameters) {
      if (key != without) whole.append("/").append(key).append("=").append(value);
    }
    return whole;
  }

  std::string series() const { return axis.empty() ? "" : name(axis); }

  std::string value_of(const std::string& key) const {
    const auto found = std::ranges::find(parameters, key, &Parameters::value_type::first);
    return found == parameters.end() ? "" : found->second;
  }
};

struct StrategyRecord {
  std::string name, family, version;
  std::string source;  // "bundled", the plugin's path, or the command.
  std::string hash;    // Of its files and options.
  bool may_time_out = false;
  bool includes_process_start = false;
  std::vector<std::string> counter_names;
  bool may_be_unconfirmed = false;
  FileHashes code_files;
  FileHashes data_files;  // As they were at the start. It may write some of them itself.
  SweepRecord sweep;
  std::string commit;        // Of the git repository that holds it; empty if none does.
  bool has_changes = false;  // Since that commit.
};

struct CorpusRecord {
  std::string name, puzzle, task;
  uint64_t limit = 1;
  uint64_t instances = 0;
  uint64_t planned = 0;       // Those of them that fall to this shard.
  std::string source;         // Its files, or its generator's recipe.
  std::string hash;           // Of its instances and what is expected of them.
  std::string settings_hash;  // Of everything else in the manifest that bears on it.
  uint64_t time_limit_ns = 0;
  uint64_t memory_limit_bytes = 0;
  std::vector<StrategyRecord> strategies;
  bool has_rounds = false;  // In this shard: the one that has its first chunk.
  SweepRecord sweep;
  std::string manifest;  // Its absolute path; empty for a command line.
  std::string handling;  // For people: its chunks, batches and shuffle.
};

struct MachineRecord {
  std::string cpu, simd, system;
  uint64_t usable_cores = 0;
  uint64_t container_bytes = 0;  // 0 if there is no limit.
  bool has_fine_cpu_clock = true;
};

// A run may be split among machines. Chunks are dealt out in turn.
struct Shard {
  uint64_t number = 1, count = 1;

  bool takes(uint64_t chunk) const { return chunk % count == number - 1; }
};

struct RunRecord {
  int format_version = run_format_version;
  std::string id;       // Random. Each of the journal's chunks has it too.
  std::string harness;  // Version, compiler and build type.
  std::string started;  // UTC, ISO 8601.
  uint64_t jobs = 0;
  Shard shard;
  MachineRecord machine;
  std::vector<CorpusRecord> corpora;

  // Takes the other's jobs and cores if it has more jobs for each core. True if so.
  bool take_heavier_load(const RunRecord& other) {
    if (other.jobs * machine.usable_cores <= jobs * other.machine.usable_cores) return false;
    jobs = other.jobs;
    machine.usable_cores = other.machine.usable_cores;
    return true;
  }
};

// Consecutive instances with one outcome.
struct Streak {
  Outcome outcome = Outcome::skipped;
  uint64_t length = 0;
};

// What was wrong at one instance.
struct Finding {
  uint64_t instance = 0;  // From 1 within its corpus.
  std::string place;      // FILE:LINE; empty for a generated instance.
  std::string reason;
  std::string reproducer;  // A folder, relative to the run directory; empty past the cap.
};

struct TimedInstance {
  uint64_t time_ns = 0;
  uint64_t instance = 0;  // From 1 within its corpus.

  bool operator>(const TimedInstance& other) const {
    return time_ns != other.time_ns ? time_ns > other.time_ns : instance < other.instance;
  }
};

// A figure, and where 95 of 100 repeats of its measurement would fall.
struct Estimate {
  double value = 0, low = 0, high = 0;
};

// What the timed rounds found of one strategy on one corpus.
struct TimingRecord {
  uint64_t strategy = 0;  // A position among the corpus's.
  uint64_t rounds = 0;
  Estimate instance_ns;        // In steady state, if there were rounds.
  bool covers_corpus = false;  // Each round was of all the instances.
  bool is_difference = false;  // Start-up had to be subtracted.
  double startup_ns = 0;
  double first_use_ns = 0;   // The part of that which is in ChunkResult::time_ns, for each start.
  bool starts_each = false;  // Each instance has a process of its own.
  std::vector<TimedInstance> latencies;  // A fair sample.
  std::vector<TimedInstance> slowest;
  Streak late_failure;  // Of length 1 if it failed in the rounds.
  Finding late_finding;
};

// An instance on which the charts compare strategies.
struct ChartedInstance {
  uint64_t instance = 0;
  std::string place;
  bool is_drawn = true;  // At random. The others are some strategy's slowest.
};

// Times that were taken for the charts alone, where the first pass and the rounds had none.
struct SingleTimes {
  uint64_t strategy = 0;
  bool is_unbatched = false;    // It was given one instance at a time, which may slow it.
  bool includes_start = false;  // Each instance had a process of its own.
  std::vector<TimedInstance> times;
};

// One strategy on one chunk.
struct ChunkResult {
  std::vector<Streak> outcomes;
  uint64_t wall_ns = 0, cpu_ns = 0;
  uint64_t peak_memory_bytes = 0;
  bool replayed = false;  // A batch was split, so its time is that of smaller batches.
  std::vector<uint64_t> counters;
  uint64_t time_ns = 0;  // What the solver is charged, its first use included. Not in format 1.
  uint64_t starts = 0;   // Of fresh processes.
  // The time of one instance from each `latency_stride` in a row.
  uint64_t latency_stride = 1;
  uint64_t latency_seed = 0;  // It chooses which; with 0, the first.
  std::vector<uint64_t> latencies_ns;
  std::vector<TimedInstance> slowest;
  std::vector<Finding> findings;  // For the first few failures and unconfirmed claims.
  FileHashes data_files;          // Those that the solver has been seen not to write.
  uint64_t certain_cells = 0, certain_cells_found = 0;  // Of a heuristic's accepted answers.

  // The position in the chunk of one of `latencies_ns`. The last may be past its end.
  uint64_t clocked_index(uint64_t sample) const {
    return sample * latency_stride +
           (latency_seed == 0 ? 0 : Random(latency_seed, sample).below(latency_stride));
  }
};

struct ChunkRecord {
  uint64_t corpus = 0;  // A position in RunRecord::corpora.
  uint64_t first = 0;   // The number of instances before it in that corpus.
  uint64_t size = 0;
  uint64_t elapsed_ns = 0;           // Since the record before it, or since the command began.
  std::vector<ChunkResult> results;  // In the order of the corpus's strategies.
  std::vector<Finding> corpus_faults;
  std::string run;     // RunRecord::id.
  std::string counts;  // The accepted claims, as in claimed_counts.hpp. Empty if none are stored.
  // The record that follows a corpus's timed rounds has size 0, and these in place of results.
  std::vector<TimingRecord> timings;
  std::vector<ChartedInstance> charted;
  std::vector<SingleTimes> single_times;

  void locate_reproducers(const std::filesystem::path& run_directory) {
    const auto locate = [&](Finding& finding) {
      if (!finding.reproducer.empty()) finding.reproducer = run_directory / finding.reproducer;
    };
    for (ChunkResult& result : results) std::ranges::for_each(result.findings, locate);
    for (TimingRecord& timing : timings) locate(timing.late_finding);
  }
};

// In a failure's folder: how to draw the instance and the answer that lie beside it.
struct DrawingRecord {
  BoardLayout layout;
  bool has_refuted_witness = false;
};

std::string to_text(const RunRecord& run);
std::string to_text(const ChunkRecord& chunk);  // One line, without its end.
std::string to_text(const DrawingRecord& drawing);

// All throw InputError, with a cause but no file name.
RunRecord parse_run_record(std::string_view text);
ChunkRecord parse_chunk_record(std::string_view text);
DrawingRecord parse_drawing_record(std::string_view text);

}  // namespace puzzlebench

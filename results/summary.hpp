// The one model from which every report is written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "results/latency_histogram.hpp"
#include "results/records.hpp"
#include "results/time_sample.hpp"
#include "results/times.hpp"

namespace puzzlebench {

// A summary lists the first failures of each strategy on each corpus, and counts the rest.
inline constexpr size_t max_listed_failures = 1000;

struct Failure {
  Outcome outcome;
  Finding finding;  // Here its reproducer is a path from the current directory.
};

// One strategy on the finished chunks of one corpus.
struct Tally {
  uint64_t instances = 0;
  OutcomeCounts counts;
  uint64_t wall_ns = 0, cpu_ns = 0;
  uint64_t peak_memory_bytes = 0;
  bool replayed = false;
  std::vector<uint64_t> counters;
  LatencyHistogram latencies;
  SlowestInstances slowest;
  uint64_t failure_count = 0;
  std::map<uint64_t, Failure> failures;    // By instance.
  std::map<uint64_t, Failure> replayable;  // Those with a reproducer, wherever they lie.
  std::map<uint64_t, Streak> unanswered;   // By their first instance; only the first streaks.
  uint64_t doubt_count = 0;                // Unconfirmed claims, unless the corpus accepts them.
  std::map<uint64_t, Finding> doubts;      // The first of them, by instance.
  FileHashes data_files;                   // As of the last chunk.
  uint64_t certain_cells = 0, certain_cells_found = 0;  // Both 0 unless it is a heuristic.

  uint64_t time_ns = 0, starts = 0;
  bool is_format_1 = false;
  uint64_t time_limit_ns = 0;
  std::optional<TimingRecord> timing;
  SingleTimes single_times;
  size_t part = 0;  // A position in Summary::parts().

  // Only a strategy with an accepted answer to every instance has a time, or a rank.
  bool answered_all() const {
    return instances > 0 && failure_count == 0 && counts.accepted() - doubt_count == instances;
  }

  std::optional<Time> time() const;
  std::optional<double> ns_per_instance() const;  // Only of a time that is ranked.
  std::optional<double> startup_ns() const;

  uint64_t solved() const { return counts.accepted() - doubt_count; }
  bool has_bad_answers() const { return counts[Outcome::wrong] + counts[Outcome::disputed] > 0; }

  // The mean time, with twice the time limit for each instance that it did not solve. As in the SAT
  // competitions, a bad answer disqualifies.
  std::optional<double> par2_ns() const;

  // What the solved instances took in the first pass, to within how late its time-outs were seen.
  uint64_t solving_ns() const;

  // How it made no claim on that instance, if so.
  std::optional<Outcome> why_unanswered(uint64_t instance) const;

  // Whether the instances that were clocked alone stand for all of them. A chunk with a failure
  // keeps no such times, so the rest would flatter.
  bool has_latencies() const { return ns_per_instance() && !replayed && latencies.samples() > 0; }

  std::optional<uint64_t> percentile_ns(uint64_t percent) const;

  // From 0 to 1, for a heuristic.
  std::optional<double> share_of_certain_cells() const {
    if (certain_cells == 0) return std::nullopt;
    return static_cast<double>(certain_cells_found) / static_cast<double>(certain_cells);
  }
};

struct CorpusSummary {
  uint64_t finished_instances = 0;
  std::map<uint64_t, uint64_t> finished_chunks;  // The first instance of each, and its size.
  std::vector<Tally> tallies;                    // In the order of the corpus's strategies.
  std::map<uint64_t, Finding> faults;            // By instance: expectations that were refuted.
  PairedTimes paired_times;
  std::vector<ChartedInstance> charted;  // Chosen after the rounds.

  bool has_had_rounds = false;

  // Takes what the rounds found.
  void add_timings(const std::vector<TimingRecord>& timings);

  // All that is known of a strategy's times on single instances, by instance.
  std::map<uint64_t, uint64_t> single_times_ns(size_t strategy) const;

  std::optional<double> fastest_ns_per_instance() const;

  // One more than the number of strategies that are surely faster. Nothing without a ranked time.
  std::optional<size_t> rank_of(const Tally& tally) const;
};

// One of several runs that are reported together.
struct Part {
  std::string directory, started;
};

class Summary {
 public:
  // Of one shard, or of all the shards of a run, which have the same plan.
  explicit Summary(const std::vector<RunRecord>& shards);

  // Chunks may come in any order, but before their corpus's rounds. Throws InputError for one that
  // does not fit the run.
  void add(const ChunkRecord& chunk);

  // Where a corpus of a joined run went, and each of its strategies unless that was here already.
  struct Placement {
    size_t corpus;
    std::vector<std::optional<size_t>> strategies;
  };

  // Takes in the strategies of another run, after which no chunk may be added. Throws InputError
  // if no corpus is shared, or if one has changed. It is in summary_join.cpp.
  std::vector<Placement> join(const Summary& other, const std::string& own_directory,
                              const std::string& other_directory);

  const std::vector<Part>& parts() const { return parts_; }  // None unless runs were joined.
  const std::vector<std::string>& join_warnings() const { return join_warnings_; }
  void add_join_warning(const std::string& warning);

  // The first shard's record, with what all of them planned and the heaviest of their loads.
  const RunRecord& run() const { return run_; }
  uint64_t merged_shards() const { return merged_shards_; }
  bool has_unlike_loads() const { return has_unlike_loads_; }

  // Each kind of CPU that the times come from, as "AMD EPYC (avx2)". Times pooled from several
  // kinds have to be announced as such.
  const std::set<std::string>& cpus() const { return cpus_; }

  const std::vector<CorpusSummary>& corpora() const { return corpora_; }
  uint64_t elapsed_ns() const { return elapsed_ns_; }
  uint64_t planned_instances() const;
  uint64_t finished_instances() const;
  uint64_t failure_count() const { return total_of(&Tally::failure_count); }
  uint64_t doubt_count() const { return total_of(&Tally::doubt_count); }
  bool has_corpus_faults() const;
  bool complete() const;

  // 2 if a corpus is at fault; else 1 if a strategy failed or the run is unfinished; else 3 if
  // a claim is in doubt; else 0.
  int exit_status() const;

 private:
  uint64_t total_of(uint64_t Tally::* count) const;
  void add_rounds(const ChunkRecord& record);
  void check_fit(const ChunkRecord& chunk) const;
  size_t place_corpus(const CorpusRecord& corpus, const std::string& directory);
  std::optional<size_t> place_strategy(size_t corpus, StrategyRecord strategy, Tally tally);

  RunRecord run_;
  std::set<std::string> ids_;
  uint64_t merged_shards_;
  bool has_unlike_loads_ = false;
  std::set<std::string> cpus_;
  std::vector<CorpusSummary> corpora_;
  uint64_t elapsed_ns_ = 0;
  std::vector<Part> parts_;
  std::vector<std::string> join_warnings_;
};

// Equal for corpora that put the same question about the same instances.
std::string content_key(const CorpusRecord& corpus);

}  // namespace puzzlebench

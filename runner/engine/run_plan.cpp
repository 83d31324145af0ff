#include "runner/engine/run_plan.hpp"

#include <atomic>
#include <memory>

#include "runner/engine/chunk_source.hpp"
#include "runner/engine/lane.hpp"
#include "runner/engine/pipeline.hpp"
#include "runner/engine/reproducer.hpp"

namespace puzzlebench {
namespace {

using Clock = std::chrono::steady_clock;

// Every outcome is recorded, but a solver that is always wrong must not fill the disk.
constexpr size_t max_findings_per_chunk = 20;
constexpr int64_t max_reproducers = 20;  // For each strategy on each corpus.

struct RunItem {
  Chunk chunk;
  ChunkRecord record;
};

// What the lanes share for one corpus, picked up from the journal when a run is resumed.
struct CorpusState {
  CorpusState(const Corpus& corpus, const CorpusSummary& before)
      : budgets(corpus), reproducers(corpus.entrants.size()), finished(before.finished_chunks) {
    for (size_t i = 0; i < before.tallies.size(); ++i) {
      const Tally& tally = before.tallies[i];
      for (const Outcome outcome : {Outcome::timeout, Outcome::crash, Outcome::memory}) {
        budgets.entrants[i].charge(outcome, static_cast<int64_t>(tally.counts[outcome]));
      }
      reproducers[i] = static_cast<int64_t>(tally.reproducers);
    }
  }

  Budgets budgets;
  std::vector<std::atomic<int64_t>> reproducers;
  std::map<uint64_t, uint64_t> finished;
};

class PlanRun {
 public:
  PlanRun(const Plan& plan, unsigned jobs, const RunWriter& run)
      : plan_(plan),
        directory_(run.directory()),
        source_(plan, run.summary().run().shard),
        lanes_(jobs) {
    for (size_t i = 0; i < plan.size(); ++i)
      states_.emplace_back(plan[i], run.summary().corpora()[i]);
  }

  bool read(Chunk& chunk) {
    while (source_.next(chunk)) {
      if (!states_[chunk.corpus].finished.contains(chunk.first)) return true;
    }
    return false;
  }

  ChunkRecord work(Chunk& chunk, unsigned job) {
    const Corpus& corpus = plan_[chunk.corpus];
    std::optional<Lane>& lane = lanes_[job];
    if (!lane || &lane->corpus() != &corpus) lane.emplace(corpus, states_[chunk.corpus].budgets);
    complete_chunk(corpus, chunk);
    const Contest contest = lane->contest(chunk.instances);

    ChunkRecord record{.corpus = chunk.corpus, .first = chunk.first, .size = chunk.size};
    for (size_t entrant = 0; entrant < contest.executions.size(); ++entrant) {
      record.results.push_back(result_of(*contest.executions[entrant], entrant, chunk, *lane));
    }
    for (const auto& [index, reason] : contest.corpus_faults) {
      if (record.corpus_faults.size() == max_findings_per_chunk) break;
      record.corpus_faults.push_back(chunk.finding(index, reason));
    }
    return record;
  }

 private:
  ChunkResult result_of(const Execution& execution, size_t entrant, const Chunk& chunk,
                        const Lane& lane) {
    const Testimony& testimony = execution.testimony;
    const Corpus& corpus = lane.corpus();
    ChunkResult result = execution.measured;
    result.outcomes = streaks_of(testimony.claims);
    for (const auto& [index, reason] : testimony.reasons) {
      if (result.findings.size() == max_findings_per_chunk) break;
      const Claim& claim = testimony.claims[index];
      if (!is_failure(claim.outcome, corpus.entrants[entrant].may_time_out)) continue;
      Finding& finding = result.findings.emplace_back(chunk.finding(index, reason));
      if (states_[chunk.corpus].reproducers[entrant]++ >= max_reproducers) continue;

      Reproducer failure{corpus, corpus.entrants[entrant], claim, finding, chunk.instances[index]};
      if (execution.logs.contains(index)) {
        failure.log = execution.logs.at(index);
      } else if (!execution.last_log.empty()) {
        // A wrong answer is found after the whole chunk has run, and its log is long gone.
        failure.log = lane.log_alone(entrant, failure.instance);
      }
      finding.reproducer = write_reproducer(directory_, failure);
    }
    return result;
  }

  const Plan& plan_;
  std::filesystem::path directory_;
  ChunkSource source_;
  std::deque<CorpusState> states_;
  std::vector<std::optional<Lane>> lanes_;
};

}  // namespace

void run_plan(const Plan& plan, unsigned jobs, RunWriter& run, Clock::time_point started,
              const std::function<void(const Summary&)>& on_progress) {
  PlanRun state(plan, jobs, run);
  Clock::time_point last_record = started;
  const auto record = [&](RunItem& item) {
    const Clock::time_point now = Clock::now();
    item.record.elapsed_ns =
        std::chrono::nanoseconds(now - std::exchange(last_record, now)).count();
    run.add(item.record);
    on_progress(run.summary());
  };
  run_pipeline<RunItem>(
      jobs, Delivery::as_finished,
      {.read = [&](RunItem& item) { return state.read(item.chunk); },
       .work = [&](RunItem& item, unsigned job) { item.record = state.work(item.chunk, job); },
       .deliver = record});
}

}  // namespace puzzlebench

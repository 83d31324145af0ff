#include "runner/run/run_plan.hpp"

#include <atomic>
#include <mutex>

#include "results/claimed_counts.hpp"
#include "runner/engine/engine.hpp"
#include "runner/run/reproducer.hpp"
#include "runner/run/single_times.hpp"
#include "runner/timing/rounds.hpp"

namespace puzzlebench {
namespace {

using Clock = std::chrono::steady_clock;

// Every outcome is recorded, but a solver that is always wrong must not fill the disk.
constexpr size_t max_findings_per_chunk = 20;
constexpr uint64_t max_reproducers = 20;  // For each strategy on each corpus.
constexpr uint64_t max_reproducer_bytes = uint64_t{32}
                                          << 20;  // Likewise, but the first of a kind is kept.

constexpr uint64_t least_reproducers_of_a_kind = 2;  // Even past max_reproducers.

// What the rounds hold of a corpus, and of all corpora while the verdicts are still coming in.
constexpr ListLimits whole_sample{32'768, size_t{40} << 20}, partial_sample{4096, size_t{4} << 20};
constexpr uint64_t max_gathered_bytes = uint64_t{128} << 20;

// Accepted claims agree with each other. Counts that change all the time would swell the journal,
// so they are kept only where one is unconfirmed.
std::string accepted_counts(const JudgedChunk& judged) {
  constexpr size_t max_streaks = 1024;
  std::vector<CountStreak> streaks;
  bool has_unconfirmed = false;
  for (size_t i = 0; i < judged.chunk.size; ++i) {
    std::optional<uint64_t> count;
    for (const Execution* execution : judged.executions) {
      const Claim& claim = execution->claims[i];
      if (!is_accepted(claim.outcome)) continue;
      count = claim.count;
      has_unconfirmed |= claim.outcome == Outcome::unconfirmed;
      break;
    }
    if (streaks.empty() || streaks.back().count != count) streaks.push_back({count, 0});
    ++streaks.back().length;
  }
  return has_unconfirmed || streaks.size() <= max_streaks ? to_text(streaks) : "";
}

// Turns judged chunks into records and reproducers. All jobs may call it at once.
class Recorder {
 public:
  explicit Recorder(const RunWriter& run) : directory_(run.directory()) {
    for (const CorpusSummary& corpus : run.summary().corpora()) {
      auto& quotas = quotas_.emplace_back();
      for (const Tally& tally : corpus.tallies) {
        Quota& quota = quotas.emplace_back();
        quota.reproducers = tally.replayable.size();
        for (const auto& [instance, failure] : tally.replayable) ++quota.of(failure.outcome);
      }
    }
  }

  ChunkRecord record_of(const JudgedChunk& judged) {
    const Chunk& chunk = judged.chunk;
    ChunkRecord record{.corpus = chunk.corpus,
                       .first = chunk.first,
                       .size = chunk.size,
                       .counts = accepted_counts(judged)};
    for (size_t strategy = 0; strategy < judged.executions.size(); ++strategy) {
      record.results.push_back(result_of(judged, strategy));
    }
    for (const auto& [index, reason] : judged.corpus_faults) {
      if (record.corpus_faults.size() == max_findings_per_chunk) break;
      record.corpus_faults.push_back(chunk.finding(index, reason));
    }
    return record;
  }

 private:
  struct Quota {
    std::atomic<uint64_t> reproducers = 0, bytes = 0;
    std::array<std::atomic<uint64_t>, outcome_names.size()> by_kind{};

    std::atomic<uint64_t>& of(Outcome kind) { return by_kind.at(static_cast<size_t>(kind)); }
  };

  ChunkResult result_of(const JudgedChunk& judged, size_t strategy) {
    const Claims& claims = judged.executions[strategy]->claims;
    ChunkResult result = judged.executions[strategy]->measured;
    result.outcomes = streaks_of(claims.each);
    result.certain_cells = claims.certain_cells;
    result.certain_cells_found = claims.certain_cells_found;
    keep_latencies(judged.executions[strategy]->latencies_ns, judged.chunk.first, result);
    const Strategy& solver = judged.corpus.strategies[strategy];
    Quota& quota = quotas_[judged.chunk.corpus][strategy];
    for (const auto& [index, reason] : claims.reasons) {
      const Outcome outcome = claims[index].outcome;
      if (!is_failure(outcome, solver.may_time_out)) continue;
      const uint64_t of_its_kind = quota.of(outcome)++;
      const bool is_rare = of_its_kind < least_reproducers_of_a_kind;
      if (result.findings.size() >= max_findings_per_chunk && !is_rare) continue;
      Finding& finding = result.findings.emplace_back(judged.chunk.finding(index, reason));
      if (quota.reproducers++ >= max_reproducers && !is_rare) continue;
      if (quota.bytes >= max_reproducer_bytes && of_its_kind > 0) continue;
      quota.bytes += 2 * judged.chunk.instances[index].size();
      finding.reproducer = write_reproducer(directory_, judged, strategy, index);
      std::error_code absent;
      const uint64_t bytes = file_size(directory_ / finding.reproducer / sequence_file, absent);
      if (!absent) quota.bytes += bytes;
    }
    if (!solver.may_be_unconfirmed)
      add_doubts(judged.chunk, claims, result, max_findings_per_chunk);
    return result;
  }

  std::filesystem::path directory_;
  std::deque<std::deque<Quota>> quotas_;  // By corpus, then by strategy.
};

}  // namespace

void run_plan(const Plan& plan, unsigned jobs, RunWriter& run, Clock::time_point started,
              const std::function<void(const Summary&)>& on_progress) {
  Recorder recorder(run);
  std::mutex mutex;
  Clock::time_point last_record = started;
  const auto journal = [&](ChunkRecord record) {
    const std::scoped_lock lock(mutex);
    const Clock::time_point now = Clock::now();
    record.elapsed_ns = std::chrono::nanoseconds(now - std::exchange(last_record, now)).count();
    run.add(std::move(record));
    on_progress(run.summary());
  };
  const auto lacks_rounds = [&](size_t corpus) {
    return run.summary().run().corpora[corpus].has_rounds &&
           !run.summary().corpora()[corpus].has_had_rounds;
  };

  // A sample that is not gathered on the way is read again when its turn comes.
  std::vector<std::optional<Sample>> samples(plan.size());
  for (uint64_t i = 0, bytes = 0; i < plan.size() && bytes < max_gathered_bytes; ++i) {
    if (lacks_rounds(i)) bytes += samples[i].emplace(plan[i], whole_sample, partial_sample).bytes();
  }
  std::vector<NotableInstances> slowest(plan.size());
  const Sink sink = [&](const JudgedChunk& judged) {
    if (std::optional<Sample>& sample = samples[judged.chunk.corpus]) sample->offer(judged);
    journal(recorder.record_of(judged));
    const size_t corpus = judged.chunk.corpus;
    if (samples[corpus] && samples[corpus]->is_whole()) return;
    const std::scoped_lock lock(mutex);
    keep_slowest(judged, run.summary().corpora()[corpus], slowest[corpus]);
  };
  for_each_judged_chunk(plan, jobs, sink, &run.summary());

  for (size_t i = 0; i < plan.size(); ++i) {
    if (!lacks_rounds(i)) continue;
    const std::vector<Tally>& tallies = run.summary().corpora()[i].tallies;
    ChunkRecord record{.corpus = i};
    if (std::ranges::any_of(tallies, [](const Tally& tally) {
          return tally.solved() > 0 && !tally.has_bad_answers();
        })) {
      Sample& sample =
          samples[i] ? *samples[i] : samples[i].emplace(plan[i], whole_sample, partial_sample);
      sample.complete();
      TimedWork work(plan[i], sample.shuffled());
      const auto reproduce = [&](const Corpus& corpus, const LateFailure& late) {
        return write_reproducer(run.directory(), corpus, late);
      };
      record.timings =
          play_rounds(work, sample, tallies, std::bind_front(reproduce, std::cref(plan[i])));
      add_single_times(plan[i], sample, slowest[i], run.summary().corpora()[i], record, reproduce);
    }
    samples[i].reset();
    journal(std::move(record));
  }
}

}  // namespace puzzlebench

#pragma once

#include <deque>
#include <vector>

#include "runner/engine/chunk_source.hpp"
#include "runner/engine/verifier.hpp"

namespace puzzlebench {

// What all jobs share for one corpus.
struct CorpusState {
  explicit CorpusState(const Corpus& corpus);

  struct StrategyState {
    explicit StrategyState(const Strategy& strategy) : files(strategy.name, strategy.files) {}

    FailureBudget budget;
    int64_t allowed_timeouts = 0;  // What the budget began with.
    BatchPace pace;
    SolverWatch files;
  };

  uint64_t generation() const;  // See SolverWatch.

  // Each chunk costs a program that takes batches a start, so consecutive ones are joined up to
  // this size, at which the other jobs still get their share. 0 if nothing would be gained.
  size_t joined_size(const Corpus& corpus) const;

  // A strategy that was hopeless on a smaller size of the series is not tried here. It was if it
  // has used up its time-outs there, or had them on most of the `instances` that were planned.
  void skip_the_hopeless(const CorpusState& smaller, uint64_t instances);

  std::deque<StrategyState> strategies;
  OpinionSources opinion_sources;
  Pace solo_solving{turn_time, max_chunk_instances};
  Pace judging{turn_time, 256};  // Second opinions may take longer than the solving.
};

// The verdicts on a chunk, or on part of a slow one. They last until the sink returns.
struct JudgedChunk {
  const Corpus& corpus;
  const Chunk& chunk;
  std::vector<Execution*> executions;  // In the order of the strategies.
  CorpusFaults corpus_faults;
};

using Sink = std::function<void(const JudgedChunk&)>;

// One job's workers for one corpus. It runs one at a time and sleeps meanwhile, so N jobs occupy
// N cores. Workers start when they are first needed.
class Job {
 public:
  Job(const Corpus& corpus, CorpusState& state);

  const Corpus& corpus() const { return corpus_; }

  // The strategies take turns. What all of them have answered goes to the sink about once a turn.
  void solve_and_judge(const Chunk& chunk, const Sink& sink);

  // Gives each strategy a fresh worker.
  void restart();

 private:
  // Returns how many instances were judged: all, unless a solver's file was touched meanwhile.
  uint32_t try_chunk(const Chunk& chunk, const Sink& sink);
  void advance(size_t strategy);
  bool check_files();
  void judge(const Chunk& chunk, Range range, const Sink& sink);

  const Corpus& corpus_;
  CorpusState& state_;
  SharedInput input_;
  std::deque<Supervisor> supervisors_;
  Verifier verifier_;
  uint64_t generation_ = 0;  // Of the solvers' files, when the workers were started.
  std::vector<FileHashes> data_files_;
};

}  // namespace puzzlebench

// Runs a plugin in this process, over a whole corpus that is held in memory.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "results/summary.hpp"
#include "runner/engine/chunk_source.hpp"
#include "runner/supervise/shared_memory.hpp"

namespace puzzlebench {

// A chunk as `run` cuts it, and laid out as a worker sees it.
struct HeldChunk {
  Chunk chunk;
  SharedInput input;
  InstanceList pinned;  // The same instances, each with the count that an audition accepted.
};

// Reads or generates all of it. Throws InputError.
std::deque<HeldChunk> hold_corpus(const Corpus& corpus);

// Has the entrant answer the corpus in a supervised worker, where a crash or a hang does no harm.
// Returns its first failure; with none, the chunks' counts are pinned. Throws InputError.
std::optional<Failure> audition(const Corpus& corpus, const Entrant& entrant,
                                std::deque<HeldChunk>& chunks);

class Sweeper {
 public:
  // The arguments outlive the sweeper. Throws std::runtime_error if the plugin declines.
  Sweeper(const Strategy& strategy, const Question& question, const std::deque<HeldChunk>& chunks);
  ~Sweeper();

  // Solves every instance once. False if one was left unanswered.
  bool sweep();

  void erase_witnesses();

  // Judges the last sweep.
  std::optional<Failure> find_failure() const;

  // Over all sweeps. `counter` is a position among the plugin's counter names.
  uint64_t total_of(size_t counter) const;

 private:
  const Question& question_;
  const std::deque<HeldChunk>& chunks_;
  std::deque<SharedOutput> outputs_;
  std::vector<pb_batch> batches_;  // One for each chunk.
  const pb_plugin& plugin_;
  uint32_t max_batch_;
  void* solver_ = nullptr;
};

}  // namespace puzzlebench

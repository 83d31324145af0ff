#include "runner/run/replay.hpp"

#include "core/base/characters.hpp"
#include "core/base/spawn.hpp"

namespace puzzlebench {
namespace {

// A crash is known by its reason. A plugin's own words may cite cells, so only an exit status keeps
// its digits.
std::string symptom_of(const Claim& claim, std::string reason) {
  if (claim.outcome != Outcome::crash) {
    if (claim.slots == nullptr) return "no answer";
    return claim.count == 0 ? "no solution" : "a solution";
  }
  reason.erase(std::min(reason.find(','), reason.size()));
  if (!exit_status_in(reason)) std::erase_if(reason, is_digit);
  return reason;
}

Corpus as_sequence(Corpus corpus) {
  corpus.settings.is_sequence = true;
  corpus.settings.expected = {};
  return corpus;
}

}  // namespace

Replay::Replay(Corpus corpus)
    : corpus_(as_sequence(std::move(corpus))), state_(corpus_), job_(corpus_, state_) {}

std::optional<ReplayedFailure> Replay::find_failure(const InstanceList& instances) {
  job_.restart();
  for (CorpusState::StrategyState& strategy : state_.strategies) {
    strategy.budget.timeouts = strategy.budget.crashes = 1;
  }
  std::optional<ReplayedFailure> failure;
  const Sink note = [&](const JudgedChunk& judged) {
    const Execution& execution = *judged.executions.front();
    if (failure || execution.claims.reasons.empty()) return;
    const auto& [index, reason] = *execution.claims.reasons.begin();
    const Claim& claim = execution.claims[index];
    failure = {judged.chunk.first + index, claim.outcome, reason, symptom_of(claim, reason)};
    log_ = execution.origin_of(failure->index).log;
  };
  for (Chunk chunk; !failure && (chunk.first += chunk.size) < instances.size();) {
    chunk.instances.clear();
    for (chunk.size = 0;
         chunk.first + chunk.size < instances.size() && chunk.size < max_chunk_instances &&
         chunk.instances.text().size() < max_chunk_bytes;
         ++chunk.size) {
      chunk.instances.add_from(instances, chunk.first + chunk.size);
    }
    job_.solve_and_judge(chunk, note);
  }
  return failure;
}

}  // namespace puzzlebench

#include "runner/engine/shrinker.hpp"

#include "core/base/characters.hpp"
#include "runner/engine/lane.hpp"

namespace puzzlebench {
namespace {

// What tells one bug from another, without the details that change as the instance does.
std::string symptom_of(const Claim& claim, std::string reason) {
  if (claim.outcome != Outcome::crash) {
    if (claim.slots == nullptr) return "no answer";
    return claim.count == 0 ? "no solution" : "a solution";
  }
  if (reason.find("exited with status") == std::string::npos) std::erase_if(reason, is_digit);
  return reason;
}

std::optional<Shrunk> find_failure(Lane& lane, std::string_view instance) {
  InstanceList alone;
  alone.add(instance);
  const Testimony& testimony = lane.contest(alone).executions.front()->testimony;
  if (testimony.reasons.empty()) return std::nullopt;
  const Claim& claim = testimony.claims[0];
  const std::string& reason = testimony.reasons.at(0);
  return Shrunk{std::string(instance), claim.outcome, reason, symptom_of(claim, reason)};
}

}  // namespace

std::optional<Shrunk> shrink(const Corpus& corpus, std::string_view instance) {
  Budgets budgets(corpus);
  budgets.entrants = std::vector<FaultBudget>(corpus.entrants.size());  // Faults are the aim here.
  Lane lane(corpus, budgets);
  const Puzzle& puzzle = *corpus.settings.question.puzzle;

  std::optional<Shrunk> best = find_failure(lane, instance);
  for (bool improved = best.has_value(); improved;) {
    improved = false;
    // A step that worked is tried again at once, rather than all the bolder ones that did not.
    for (uint64_t step = 0; const auto simpler = puzzle.simpler(best->instance, step);) {
      auto failure = find_failure(lane, *simpler);
      if (failure && failure->outcome == best->outcome && failure->symptom == best->symptom) {
        best = std::move(failure);
        improved = true;
      } else {
        ++step;
      }
    }
  }
  return best;
}

}  // namespace puzzlebench

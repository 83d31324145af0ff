#include "runner/engine/shrinker.hpp"

#include "runner/engine/lane.hpp"

namespace puzzlebench {
namespace {

std::optional<Shrunk> find_failure(Lane& lane, std::string_view instance) {
  InstanceList alone;
  alone.add(instance);
  const Testimony& testimony = lane.contest(alone).executions.front()->testimony;
  if (testimony.reasons.empty()) return std::nullopt;
  return Shrunk{std::string(instance), testimony.claims[0].outcome, testimony.reasons.at(0)};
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
      if (failure && failure->outcome == best->outcome) {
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

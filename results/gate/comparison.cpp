#include "results/gate/comparison.hpp"

#include <algorithm>

#include "results/units.hpp"

namespace puzzlebench {

void Group::note(Decision at_best, std::string remark) {
  decision = std::max(decision, at_best);
  remarks.push_back(std::move(remark));
}

void Group::note(const AnswerChanges& changes) {
  answers = changes;
  if (changes.new_failures > changes.new_skips)
    note(Decision::fail, format_count(changes.new_failures - changes.new_skips, "new failure"));
  if (changes.new_skips > 0)
    note(Decision::fail, format_count(changes.new_skips, "instance") + " skipped");
  if (changes.excused > 0) {
    const std::string late =
        format_count(changes.excused, "instance") + " newly timed out or skipped";
    if (changes.excused_too_many) {
      note(Decision::inconclusive, late + ", far more than the baseline lost");
    } else {
      note(Decision::pass, late + ", which may_time_out excuses");
    }
  }
  if (changes.old_failures > 0) {
    note(Decision::pass,
         format_count(changes.old_failures, "failure") + " that the baseline has too");
  }
  if (changes.answers_nothing && changes.old_failures > 0)
    note(Decision::fail, "the candidate answers no instance");
  if (changes.old_doubts > 0) {
    note(Decision::inconclusive,
         format_count(changes.old_doubts, "claim") + " unconfirmed on both sides");
  }
}

void Group::note(const Timing& result, double instances_per_round) {
  timing = result;
  for (const Side side : {Side::baseline, Side::candidate}) {
    ns_per_instance[side] = result.round_ns[side] / instances_per_round;
  }
  if (result.decision == Decision::fail) note(Decision::fail, "slower by more than the threshold");
  if (result.decision == Decision::inconclusive) {
    note(Decision::inconclusive, "too near the threshold, or too noisy, to tell");
  }
}

void Group::note_absence() {
  if (!binaries.candidate) note(Decision::fail, "missing from the candidate");
  if (!binaries.baseline) note(Decision::pass, "new in the candidate");
}

Decision Comparison::decision() const {
  Decision worst = Decision::pass;
  for (const Group& group : groups) worst = std::max(worst, group.decision);
  return worst;
}

}  // namespace puzzlebench

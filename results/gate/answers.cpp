#include "results/gate/answers.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

bool is_late(Outcome outcome) { return outcome == Outcome::timeout || outcome == Outcome::skipped; }

bool has_timeouts(const AnswerSheet& sheet) {
  return std::ranges::any_of(
      sheet.lapses, [](const auto& lapse) { return lapse.second.outcome == Outcome::timeout; });
}

bool is_new(Outcome before, Outcome now) {
  if (now == Outcome::skipped) return is_accepted(before);
  return now != before && !(is_late(now) && is_late(before));
}

}  // namespace

void AnswerSheet::add(uint64_t first_instance, Streak streak) {
  instances += streak.length;
  if (!is_accepted(streak.outcome)) lapses.emplace(first_instance, streak);
}

Outcome AnswerSheet::at(uint64_t instance) const {
  const auto after = lapses.upper_bound(instance);
  if (after == lapses.begin()) return Outcome::verified;
  const auto& [first, streak] = *std::prev(after);
  return instance < first + streak.length ? streak.outcome : Outcome::verified;
}

void AnswerChanges::add_new(Failure failure) {
  ++new_failures;
  if (listed.size() < max_listed_regressions) listed.push_back(std::move(failure));
}

AnswerChanges compare_answers(const AnswerSheet& baseline, const AnswerSheet& candidate,
                              bool may_time_out) {
  const bool lateness_excused = may_time_out && (baseline.instances == 0 || has_timeouts(baseline));
  AnswerChanges changes;
  for (const auto& [first, streak] : candidate.lapses) {
    if (lateness_excused && is_late(streak.outcome)) continue;
    for (uint64_t instance = first; instance < first + streak.length; ++instance) {
      if (is_new(baseline.at(instance), streak.outcome)) {
        const auto found = candidate.findings.find(instance);
        changes.add_new({streak.outcome, found != candidate.findings.end()
                                             ? found->second
                                             : Finding{.instance = instance}});
      } else if (streak.outcome != Outcome::skipped) {
        ++changes.old_failures;
      }
    }
  }
  return changes;
}

}  // namespace puzzlebench

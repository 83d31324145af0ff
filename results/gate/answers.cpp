#include "results/gate/answers.hpp"

#include <algorithm>

namespace puzzlebench {
namespace {

bool is_late(Outcome outcome) { return outcome == Outcome::timeout || outcome == Outcome::skipped; }

uint64_t count_of(Outcome outcome, const AnswerSheet& sheet) {
  uint64_t count = 0;
  for (const auto& [first, streak] : sheet.failures) {
    if (streak.outcome == outcome) count += streak.length;
  }
  return count;
}

uint64_t count_late(const AnswerSheet& sheet) {
  return count_of(Outcome::timeout, sheet) + count_of(Outcome::skipped, sheet);
}

// The most late instances that chance explains: two more than the baseline's, and a quarter of its
// late ones or of its others, whichever are fewer.
uint64_t most_late(const AnswerSheet& baseline) {
  const uint64_t late = count_late(baseline);
  return late + 2 + std::min(late, baseline.instances - late) / 4;
}

bool is_new(Outcome before, Outcome now) {
  if (now == Outcome::skipped) return is_accepted(before);
  return now != before && !(is_late(now) && is_late(before));
}

}  // namespace

void AnswerSheet::add(uint64_t first_instance, Streak streak) {
  instances += streak.length;
  const bool is_doubt = streak.outcome == Outcome::unconfirmed && !may_be_unconfirmed;
  if (is_doubt || !is_accepted(streak.outcome)) failures.emplace(first_instance, streak);
}

void AnswerSheet::add(uint64_t first_instance, const ChunkResult& result) {
  for (const Streak& streak : result.outcomes) {
    add(first_instance, streak);
    first_instance += streak.length;
  }
  for (const Finding& finding : result.findings) findings.emplace(finding.instance, finding);
}

Outcome AnswerSheet::at(uint64_t instance) const {
  const auto after = failures.upper_bound(instance);
  if (after == failures.begin()) return Outcome::verified;
  const auto& [first, streak] = *std::prev(after);
  return instance < first + streak.length ? streak.outcome : Outcome::verified;
}

// Skipped instances must not crowd out the failure that caused them.
void AnswerChanges::add_new(Failure failure) {
  const bool is_skip = failure.outcome == Outcome::skipped;
  const bool has_only_skips = new_failures == new_skips;
  ++new_failures;
  new_skips += is_skip ? 1 : 0;
  if (is_skip && !has_only_skips) return;
  if (!is_skip && has_only_skips) listed.clear();
  if (listed.size() < max_listed_regressions) listed.push_back(std::move(failure));
}

AnswerChanges compare_answers(const AnswerSheet& baseline, const AnswerSheet& candidate,
                              bool may_time_out) {
  const bool has_baseline = baseline.instances > 0;
  const bool lateness_excused =
      may_time_out &&
      (!has_baseline || (count_of(Outcome::timeout, baseline) > 0 &&
                         count_of(Outcome::timeout, candidate) <= most_late(baseline)));
  AnswerChanges changes;
  changes.excused_too_many =
      lateness_excused && has_baseline && count_late(candidate) > most_late(baseline);
  const auto failure_at = [&](uint64_t instance, Outcome outcome) {
    const auto found = candidate.findings.find(instance);
    return Failure{
        outcome, found != candidate.findings.end() ? found->second : Finding{.instance = instance}};
  };
  uint64_t unanswered = 0;
  for (const auto& [first, streak] : candidate.failures) {
    if (!is_accepted(streak.outcome)) unanswered += streak.length;
    for (uint64_t instance = first; instance < first + streak.length; ++instance) {
      const Outcome before = baseline.at(instance);
      if (lateness_excused && is_late(streak.outcome)) {
        if (!is_late(before)) ++changes.excused;
      } else if (is_new(before, streak.outcome)) {
        changes.add_new(failure_at(instance, streak.outcome));
      } else if (streak.outcome == Outcome::unconfirmed) {
        ++changes.old_doubts;
      } else if (streak.outcome != Outcome::skipped) {
        if (changes.old_failures++ == 0) changes.first_old = failure_at(instance, streak.outcome);
      }
    }
  }
  changes.answers_nothing = unanswered == candidate.instances;
  return changes;
}

}  // namespace puzzlebench

// Checks the answers that are given while a strategy is timed. Their counts have been judged
// before, so this needs no second opinion.
#pragma once

#include <optional>

#include "core/base/instance_list.hpp"
#include "runner/judge/judge.hpp"

namespace puzzlebench {

// Records the count that was accepted for an instance.
inline void pin_count(InstanceList& instances, size_t index, uint64_t count,
                      const Question& question) {
  instances.set_expectation(index, {.proved = Bounds::of_count(count, question.limit)});
}

// Gives verdicts on instances with pinned counts. Returns the position of the first lapse.
inline std::optional<size_t> recheck(const Question& question, const InstanceList& instances,
                                     Testimony& testimony) {
  Judge judge(question, instances, {});
  judge.hear(testimony);
  judge.rule();
  for (size_t i = 0; i < instances.size(); ++i) {
    if (!is_accepted(testimony.claims[i].outcome)) return i;
  }
  return std::nullopt;
}

}  // namespace puzzlebench

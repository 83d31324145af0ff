// Compares two sides' outcomes on one corpus, instance by instance. Totals would let a repaired
// instance hide a broken one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "results/summary.hpp"

namespace puzzlebench {

// One strategy's outcomes. Only those that were not accepted take up room.
struct AnswerSheet {
  std::map<uint64_t, Streak> failures;   // By their first instance, counted from 1.
  std::map<uint64_t, Finding> findings;  // By instance, where one was recorded.
  uint64_t instances = 0;
  bool may_be_unconfirmed = false;  // If not, such a claim is listed among the failures.

  // Streaks may come in any order, but do not overlap.
  void add(uint64_t first_instance, Streak streak);
  void add(uint64_t first_instance, const ChunkResult& result);

  // `verified` stands for any accepted outcome, and for an instance that is not on the sheet.
  Outcome at(uint64_t instance) const;
};

inline constexpr size_t max_listed_regressions = 10;

struct AnswerChanges {
  uint64_t new_failures = 0;
  uint64_t new_skips = 0;         // Among those.
  uint64_t old_failures = 0;      // The baseline has them too.
  uint64_t excused = 0;           // New time-outs and skips of a strategy that may time out.
  uint64_t old_doubts = 0;        // Claims that are unconfirmed on both sides.
  bool answers_nothing = false;   // No answer of the candidate's is accepted, or even in doubt.
  bool excused_too_many = false;  // They are clearly more than the baseline's own explain.
  std::vector<Failure> listed;    // The first of the new ones.
  std::optional<Failure> first_old;

  void add_new(Failure failure);
};

// A strategy that may time out is excused new time-outs unless its baseline ran without any: the
// instances near the limit differ from run to run. Clearly more time-outs than the baseline's are
// failures all the same. Skips alone are not, as one more time-out can spend the budget.
AnswerChanges compare_answers(const AnswerSheet& baseline, const AnswerSheet& candidate,
                              bool may_time_out);

}  // namespace puzzlebench

#include "strategies/sudoku/lanes/sizes/learner.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

constexpr float activity_decay = 0.99F;
constexpr int first_most_clauses = 4000;
constexpr int more_clauses = 300;
constexpr int deepest_implication = 10;
constexpr int merge_from = 2;
constexpr int restart_leaves = 200;

}  // namespace

Learner::Learner(Shape shape, std::span<const Digits> root, Solutions goal)
    : trail_(shape, root),
      clauses_(trail_.variable_count()),
      most_clauses_(first_most_clauses),
      found_(std::move(goal)),
      activities_(trail_.variable_count()),
      marks_(trail_.variable_count()),
      removals_(trail_.variable_count()),
      level_stamps_(root.size() + 1) {
  for (const Digits digits : root) root_cells_ += symbol_of(std::countr_zero(digits));
}

bool Learner::run(int64_t leaves, StopFlag& stop) {
  int64_t restart_at = leaves - restart_leaves;
  while (stop == 0) {
    if (const std::optional<Reason> failed = propagate()) {
      if (trail_.level() == 0) return true;
      learn(*failed);
      --leaves;
    } else if (trail_.literals().size() == trail_.variable_count()) {
      accept_solution();
      if (found_.is_enough() || trail_.level() == 0) return true;
      clause_.clear();
      for (uint32_t level = trail_.level(); level > 0; --level) {
        clause_.push_back(variable_of(trail_.guess_of(level)));
      }
      assert_clause(0);
      --leaves;
    } else if (leaves > std::max<int64_t>(restart_at, 0)) {
      trail_.guess(placing(most_active()));
    } else if (trail_.level() > 0) {
      backtrack(0);
    } else {
      if (clauses_.size() > most_clauses_) {
        clauses_.forget(trail_);
        most_clauses_ += more_clauses;
      }
      if (leaves <= 0) break;
      restart_at = leaves - restart_leaves;
    }
  }
  return false;
}

// The rules are cheaper than the clauses, and so go first.
std::optional<Reason> Learner::propagate() {
  while (true) {
    if (trail_.has_rules_to_apply()) {
      if (const std::optional<Reason> failed = trail_.apply_rules()) return failed;
    }
    if (visited_ == trail_.literals().size()) return std::nullopt;
    const Literal falsified = opposite(trail_.literals()[visited_++]);
    if (const std::optional<Reason> failed = clauses_.visit(falsified, trail_)) return failed;
  }
}

void Learner::backtrack(uint32_t level) {
  trail_.backtrack(level);
  visited_ = trail_.literals().size();
}

// A scan that the compiler vectorises is cheaper than a heap, since each guess assigns so many
// variables. Positive floats have the order of their bits.
uint32_t Learner::most_active() const {
  const int8_t* const values = trail_.values();
  const float* const activities = activities_.data();
  const auto rank_of = [&](size_t variable) {
    int16_t both_values;
    std::memcpy(&both_values, values + 2 * variable, sizeof both_values);
    return (std::bit_cast<int32_t>(activities[variable]) + 1) & (both_values == 0 ? -1 : 0);
  };
  constexpr size_t block = 128;
  int32_t best = 0;
  size_t best_start = 0;
  for (size_t start = 0; start < activities_.size(); start += block) {
    int32_t in_block = 0;
    for (size_t at = start, end = std::min(start + block, activities_.size()); at < end; ++at) {
      in_block = std::max(in_block, rank_of(at));
    }
    if (in_block > best) best = in_block, best_start = start;
  }
  while (rank_of(best_start) != best) ++best_start;
  return best_start;
}

void Learner::accept_solution() {
  char* const witness = found_.add();
  if (witness == nullptr) return;
  root_cells_.copy(witness, root_cells_.size());
  for (uint32_t variable = 0; variable < trail_.variable_count(); ++variable) {
    const Trail::Candidate& candidate = trail_.candidate(variable);
    if (trail_.is_true(placing(variable))) witness[candidate.cell] = symbol_of(candidate.digit);
  }
}

// Over the variables of a reason. Except for a rival, they include the one that it implies.
template <class Test>
bool Learner::holds_for_all(Reason reason, Test test) const {
  assert(reason.kind != Reason::none);
  if (reason.kind == Reason::rival) return test(reason.index);
  if (reason.kind == Reason::last_left)
    return std::ranges::all_of(trail_.members(reason.index), test);
  return std::ranges::all_of(clauses_.literals(reason.index), test, variable_of);
}

void Learner::mark(uint32_t variable, Mark mark) {
  marks_[variable] = mark;
  marked_.push_back(variable);
}

void Learner::learn(Reason failed) {
  cut_at_first_implication_point(failed);
  merge_removals();
  stamp_levels();
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(),
                               [&](uint32_t variable) { return is_implied(variable, 0); }),
                clause_.end());
  for (const uint32_t variable : marked_) {
    marks_[variable] = Mark::unseen;
    removals_[variable] = 0;
  }
  marked_.clear();
  assert_clause(stamp_levels());

  constexpr float largest_bump = 1e20F;
  if ((bump_ /= activity_decay) < largest_bump) return;
  for (float& activity : activities_) activity = activity < 1 ? 0 : activity / largest_bump;
  bump_ /= largest_bump;
}

// Replaces variables of this level by their reasons, latest first, until one is left. That one
// comes first in the clause.
void Learner::cut_at_first_implication_point(Reason failed) {
  clause_.assign(1, 0);
  const uint32_t level = trail_.level();
  size_t position = trail_.literals().size();
  int pending = 0;
  Reason reason = failed;
  do {
    if (reason.kind == Reason::clause) clauses_.note_use(reason.index);
    holds_for_all(reason, [&](uint32_t variable) {
      if (marks_[variable] != Mark::unseen || trail_.level_of(variable) == 0) return true;
      mark(variable, Mark::in_clause);
      activities_[variable] += bump_;
      if (trail_.level_of(variable) == level) {
        ++pending;
      } else {
        clause_.push_back(variable);
      }
      return true;
    });
    do {
      clause_[0] = variable_of(trail_.literals()[--position]);
    } while (marks_[clause_[0]] == Mark::unseen);
    reason = trail_.reason_for(clause_[0]);
  } while (--pending > 0);
}

// Where one placement has caused several of the clause's removals, it takes their place.
void Learner::merge_removals() {
  for (const uint32_t variable : std::span(clause_).subspan(1)) {
    const Reason reason = trail_.reason_for(variable);
    if (reason.kind == Reason::rival && removals_[reason.index]++ == 0) {
      marked_.push_back(reason.index);
    }
  }
  size_t kept = 1;
  for (uint32_t variable : std::span(clause_).subspan(1)) {
    const Reason reason = trail_.reason_for(variable);
    if (reason.kind == Reason::rival) {
      if (marks_[reason.index] == Mark::in_clause) continue;
      if (removals_[reason.index] >= merge_from) mark(variable = reason.index, Mark::in_clause);
    }
    clause_[kept++] = variable;
  }
  clause_.resize(kept);
}

// Whether the rest of the clause implies the variable's value.
bool Learner::is_implied(uint32_t variable, int depth) {
  const Reason reason = trail_.reason_for(variable);
  if (reason.kind == Reason::none || depth == deepest_implication) return false;
  return holds_for_all(reason, [&](uint32_t cause) {
    const uint32_t level = trail_.level_of(cause);
    if (cause == variable || level == 0) return true;
    if (marks_[cause] == Mark::unseen && level_stamps_[level] == stamp_) {
      mark(cause, is_implied(cause, depth + 1) ? Mark::implied : Mark::not_implied);
    }
    return marks_[cause] == Mark::in_clause || marks_[cause] == Mark::implied;
  });
}

// Returns how many levels the clause has.
uint32_t Learner::stamp_levels() {
  ++stamp_;
  uint32_t levels = 0;
  for (const uint32_t variable : clause_) {
    levels += std::exchange(level_stamps_[trail_.level_of(variable)], stamp_) != stamp_ ? 1 : 0;
  }
  return levels;
}

// Goes back to where the clause forces its first variable to the other value.
void Learner::assert_clause(uint32_t glue) {
  uint32_t level = 0;
  if (clause_.size() > 1) {
    const auto level_of = [&](uint32_t variable) { return trail_.level_of(variable); };
    std::swap(clause_[1],
              *std::ranges::max_element(clause_.begin() + 1, clause_.end(), {}, level_of));
    level = level_of(clause_[1]);
  }
  for (uint32_t& entry : clause_) {
    entry = trail_.is_true(placing(entry)) ? removing(entry) : placing(entry);
  }
  backtrack(level);
  trail_.assign(clause_[0], clause_.size() > 1 ? clauses_.add(clause_, glue) : Reason{});
}

}  // namespace puzzlebench::sudoku::lanes::sizes

// The learner's state: which candidates are placed or removed, in what order, and why.
//
// A variable is a candidate of the root; literal 2v places it, and 2v + 1 removes it. A rule wants
// exactly one of its variables: there is one for each cell, and for each digit of each unit. Rules
// are not clauses. Each keeps a bit for each member that is left, and explains itself on demand.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "strategies/sudoku/lanes/sizes/layout.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

using Literal = uint32_t;

constexpr uint32_t variable_of(Literal literal) { return literal / 2; }
constexpr Literal placing(uint32_t variable) { return 2 * variable; }
constexpr Literal removing(uint32_t variable) { return 2 * variable + 1; }
constexpr Literal opposite(Literal literal) { return literal ^ 1; }

struct Reason {
  enum Kind : uint32_t {
    none,       // A guess, or a fact at the root.
    rival,      // The variable `index` was placed.
    last_left,  // The rule `index` has lost its other members.
    clause      // The other literals of the clause `index` are false.
  };
  Kind kind : 2 = none;
  uint32_t index : 30 = 0;
};

class Trail {
 public:
  struct Candidate {
    std::array<uint16_t, 4> rules;
    std::array<uint8_t, 4> bits;  // Its own, in each of those.
    uint16_t cell, digit;
  };

  // `root` has each cell's digits. No cell with one may share it with a peer.
  Trail(Shape shape, std::span<const Digits> root);

  size_t variable_count() const { return candidates_.size(); }
  const Candidate& candidate(uint32_t variable) const { return candidates_[variable]; }
  std::span<const uint32_t> members(uint32_t rule) const {
    return {&members_[first_members_[rule]], &members_[first_members_[rule + 1]]};
  }

  bool is_true(Literal literal) const { return values_[literal] > 0; }
  bool is_false(Literal literal) const { return values_[literal] < 0; }
  const int8_t* values() const { return values_.data(); }  // By literal: 1, -1, or 0 if open.

  std::span<const Literal> literals() const { return {literals_.data(), size_}; }
  uint32_t level() const { return level_starts_.size(); }
  Literal guess_of(uint32_t level) const { return literals_[level_starts_[level - 1]]; }
  uint32_t level_of(uint32_t variable) const { return causes_[variable].level; }
  Reason reason_for(uint32_t variable) const { return causes_[variable].reason; }

  void guess(Literal literal);
  void assign(Literal literal, Reason reason);

  // Places the last member of each rule that has only one. Returns a rule that has none.
  std::optional<Reason> apply_rules();
  bool has_rules_to_apply() const { return short_count_ > 0; }

  void backtrack(uint32_t to_level);

 private:
  struct Cause {
    uint32_t level;
    Reason reason;
  };

  void record(Literal literal, Cause cause);
  void place(uint32_t variable, Reason reason);
  void remove(uint32_t variable, Cause cause);

  std::vector<Candidate> candidates_;
  std::vector<uint32_t> members_, first_members_;
  std::vector<uint64_t> left_;  // By rule.

  std::vector<uint16_t> short_rules_;  // With one member left or none, and still to be applied.
  size_t short_count_ = 0;

  std::vector<int8_t> values_;
  std::vector<Cause> causes_;
  std::vector<Literal> literals_;
  size_t size_ = 0;
  std::vector<uint32_t> level_starts_;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

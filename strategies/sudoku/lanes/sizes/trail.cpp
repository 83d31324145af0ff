#include "strategies/sudoku/lanes/sizes/trail.hpp"

#include <bit>
#include <cassert>
#include <numeric>

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

// Marks a rule whose member is placed. It has two bits, so that such a rule never looks short.
constexpr uint64_t met = uint64_t{3} << 62;

}  // namespace

Trail::Trail(Shape shape, std::span<const Digits> root)
    : first_members_(4 * shape.cell_count() + 1), left_(4 * shape.cell_count()) {
  const int n = shape.side();
  for (uint16_t cell = 0; cell < shape.cell_count(); ++cell) {
    if (!has_several(root[cell])) continue;
    const std::array units = shape.units_of(cell);
    for (Digits digits = root[cell]; digits != 0; digits &= digits - 1) {
      const auto digit = static_cast<uint16_t>(std::countr_zero(digits));
      Candidate& added = candidates_.emplace_back(Candidate{{cell}, {}, cell, digit});
      for (int kind = 0; kind < 4; ++kind) {
        if (kind > 0) added.rules[kind] = (n + units[kind - 1]) * n + digit;
        added.bits[kind] = first_members_[added.rules[kind] + 1]++;
        left_[added.rules[kind]] |= uint64_t{1} << added.bits[kind];
      }
    }
  }
  std::partial_sum(first_members_.begin(), first_members_.end(), first_members_.begin());
  members_.resize(4 * variable_count() + 1);
  for (uint32_t variable = 0; const Candidate& member : candidates_) {
    for (int kind = 0; kind < 4; ++kind) {
      members_[first_members_[member.rules[kind]] + member.bits[kind]] = variable;
    }
    ++variable;
  }
  // Between two backtracks a rule gets short twice at most, and remove() writes one entry ahead.
  short_rules_.resize(2 * left_.size() + 1);
  for (size_t rule = 0; rule < left_.size(); ++rule) {
    if (left_[rule] == 1) short_rules_[short_count_++] = rule;
  }
  values_.resize(2 * variable_count());
  causes_.resize(variable_count());
  literals_.resize(variable_count());
}

inline void Trail::record(Literal literal, Cause cause) {
  assert(values_[literal] == 0);
  causes_[variable_of(literal)] = cause;
  literals_[size_++] = literal;
  int8_t* const values = values_.data();
  values[literal] = 1;
  values[opposite(literal)] = -1;
}

inline void Trail::remove(uint32_t variable, Cause cause) {
  const Candidate& removed = candidates_[variable];
  size_t count = short_count_;
  for (int kind = 0; kind < 4; ++kind) {
    const uint16_t rule = removed.rules[kind];
    short_rules_[count] = rule;
    count += has_several(left_[rule] ^= uint64_t{1} << removed.bits[kind]) ? 0 : 1;
  }
  short_count_ = count;
  record(removing(variable), cause);
}

void Trail::place(uint32_t variable, Reason reason) {
  record(placing(variable), {level(), reason});
  const Candidate placed = candidates_[variable];
  const Cause cause{level(), {Reason::rival, variable}};
  for (const uint16_t rule : placed.rules) left_[rule] |= met;
  for (int kind = 0; kind < 4; ++kind) {
    const uint32_t* const members = &members_[first_members_[placed.rules[kind]]];
    uint64_t rivals = left_[placed.rules[kind]] ^ met ^ uint64_t { 1 } << placed.bits[kind];
    for (; rivals != 0; rivals &= rivals - 1) remove(members[std::countr_zero(rivals)], cause);
  }
}

void Trail::guess(Literal literal) {
  level_starts_.push_back(size_);
  assign(literal, {});
}

void Trail::assign(Literal literal, Reason reason) {
  const uint32_t variable = variable_of(literal);
  literal == placing(variable) ? place(variable, reason) : remove(variable, {level(), reason});
}

std::optional<Reason> Trail::apply_rules() {
  for (size_t next = 0; next < short_count_; ++next) {
    const uint32_t rule = short_rules_[next];
    if ((left_[rule] & met) != 0) continue;
    const Reason reason{Reason::last_left, rule};
    if (left_[rule] == 0) return reason;
    place(members(rule)[std::countr_zero(left_[rule])], reason);
  }
  short_count_ = 0;
  return std::nullopt;
}

void Trail::backtrack(uint32_t to_level) {
  if (to_level == level()) return;
  int8_t* const values = values_.data();
  uint64_t* const left = left_.data();
  const Candidate* const candidates = candidates_.data();
  for (const Literal literal : literals().subspan(level_starts_[to_level])) {
    const Candidate undone = candidates[variable_of(literal)];
    const bool was_placed = literal == placing(variable_of(literal));
    for (int kind = 0; kind < 4; ++kind) {
      left[undone.rules[kind]] ^= was_placed ? met : uint64_t{1} << undone.bits[kind];
    }
    values[literal] = values[opposite(literal)] = 0;
  }
  size_ = level_starts_[to_level];
  level_starts_.resize(to_level);
  short_count_ = 0;
}

}  // namespace puzzlebench::sudoku::lanes::sizes

#include "core/puzzles/sudoku/referee/any_candidates.hpp"

#include <bit>
#include <cassert>

namespace puzzlebench::sudoku {
namespace {

constexpr uint64_t bit(int index) { return uint64_t{1} << index; }
constexpr bool has_several(uint64_t options) { return (options & (options - 1)) != 0; }

}  // namespace

// A given that clashes is left with no digit, which propagate() finds.
AnyCandidates::AnyCandidates(const AnyGrid& givens)
    : shape_(givens.shape),
      unit_cells_(3 * shape_.cell_count()),
      options_(4 * shape_.cell_count()),
      digits_left_(shape_.cell_count()) {
  const int n = shape_.side();
  std::array<uint64_t, 3 * max_side> once{}, twice{};
  std::array<uint8_t, max_side> next_place{};
  positions_.reserve(shape_.cell_count());
  const auto lines = static_cast<uint8_t>(n);
  for (uint8_t row = 0; row < lines; ++row) {
    for (uint8_t column = 0; column < lines; ++column) {
      const int cell = row * n + column;
      const auto box = static_cast<uint8_t>(shape_.box_at(row, column));
      const uint8_t place = next_place[box]++;
      positions_.push_back({row, column, box, place});
      unit_cells_[cell] = unit_cells_[(n + column) * n + row] = cell;
      unit_cells_[(2 * n + box) * n + place] = cell;
      if (givens.cells[cell] == blank) continue;
      for (const int unit : {int{row}, n + column, 2 * n + box}) {
        twice[unit] |= once[unit] & bit(digit_of(givens.cells[cell]));
        once[unit] |= bit(digit_of(givens.cells[cell]));
      }
    }
  }
  for (uint16_t cell = 0; const Position at : positions_) {
    const bool is_given = givens.cells[cell] != blank;
    const auto& seen = is_given ? twice : once;
    uint64_t digits = is_given ? bit(digit_of(givens.cells[cell])) : bit(n) - 1;
    digits &= ~(seen[at.row] | seen[n + at.column] | seen[2 * n + at.box]);
    for (; digits != 0; digits &= digits - 1, ++candidate_count_) {
      add({cell, static_cast<uint16_t>(std::countr_zero(digits))});
    }
    if (options_[cell] == 0 || (!is_given && digits_left_[cell] == 1)) short_rules_.push_back(cell);
    ++cell;
  }
  for (int unit = 0; unit < shape_.unit_count(); ++unit) {
    for (uint64_t lacking = (bit(n) - 1) & ~once[unit]; lacking != 0; lacking &= lacking - 1) {
      const int rule = (n + unit) * n + std::countr_zero(lacking);
      if (!has_several(options_[rule])) short_rules_.push_back(rule);
    }
  }
}

inline std::array<AnyCandidates::Membership, 4> AnyCandidates::memberships(
    Candidate candidate) const {
  const int n = shape_.side();
  const Position at = positions_[candidate.cell];
  return {{{candidate.cell, candidate.digit},
           {(n + at.row) * n + candidate.digit, at.column},
           {(2 * n + at.column) * n + candidate.digit, at.row},
           {(3 * n + at.box) * n + candidate.digit, at.place}}};
}

inline AnyCandidates::Candidate AnyCandidates::candidate_of(int rule, int option) const {
  const int of_units = rule - shape_.cell_count();
  if (of_units < 0) return {static_cast<uint16_t>(rule), static_cast<uint16_t>(option)};
  const int digit = of_units % shape_.side();
  return {unit_cells_[of_units - digit + option], static_cast<uint16_t>(digit)};
}

inline void AnyCandidates::add(Candidate candidate) {
  for (const auto [rule, option] : memberships(candidate)) options_[rule] |= bit(option);
  ++digits_left_[candidate.cell];
}

inline void AnyCandidates::remove(Candidate candidate) {
  assert(allows(candidate.cell, candidate.digit));
  trail_.push_back(candidate);
  --digits_left_[candidate.cell];
  for (const auto [rule, option] : memberships(candidate)) {
    if (!has_several(options_[rule] ^= bit(option))) short_rules_.push_back(rule);
  }
}

void AnyCandidates::forbid(int cell, int digit) {
  if (allows(cell, digit)) remove(candidate_of(cell, digit));
}

void AnyCandidates::require(int cell, int digit) {
  assert(allows(cell, digit));
  for (const auto [rule, option] : memberships(candidate_of(cell, digit))) {
    for (uint64_t rivals = options_[rule] ^ bit(option); rivals != 0; rivals &= rivals - 1) {
      remove(candidate_of(rule, std::countr_zero(rivals)));
    }
  }
}

bool AnyCandidates::propagate() {
  for (size_t next = 0; next < short_rules_.size(); ++next) {  // NOLINT(*-loop-convert): it grows
    const int rule = short_rules_[next];
    if (options_[rule] == 0) return false;
    const Candidate last = candidate_of(rule, std::countr_zero(options_[rule]));
    require(last.cell, last.digit);
  }
  short_rules_.clear();
  return true;
}

std::string AnyCandidates::cells() const {
  std::string text(shape_.cell_count(), blank);
  for (int cell = 0; cell < shape_.cell_count(); ++cell) {
    if (digits_left_[cell] == 1) text[cell] = symbol_of(std::countr_zero(options_[cell]));
  }
  return text;
}

void AnyCandidates::undo(size_t trail_size) {
  for (const Candidate candidate : trail().subspan(trail_size)) add(candidate);
  trail_.resize(trail_size);
  short_rules_.clear();
}

}  // namespace puzzlebench::sudoku

#include "strategies/sudoku/bitmask/any_size.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <functional>
#include <numeric>

#include "strategies/sudoku/bitmask/search.hpp"

namespace puzzlebench::sudoku::bitmask {
namespace {

constexpr uint64_t bit_at(int index) { return uint64_t{1} << index; }
constexpr bool is_one_bit(uint64_t bits) { return (bits & (bits - 1)) == 0; }

}  // namespace

void AnySize::solve(sdk::Job& job) {
  load(job.instance());
  uint64_t failures = 0;
  uint64_t restart_at = 100;
  Branch last{};
  while (!job.done()) {
    if (!propagate()) {
      ++failures;
      blame(last);
    } else if (std::ranges::all_of(open_, [](uint64_t cells) { return cells == 0; })) {
      write(job.add_solution());
    } else if (failures >= restart_at && job.solutions() == 0 && !pending_.empty()) {
      restart_at = 3 * failures / 2;
      undo(pending_.front().changes_before);
      pending_.clear();
      continue;
    } else {
      job.add_to_counter(guesses, 1);
      last = pending_.emplace_back(choose_branch());
      claim_cells(last.digit, last.row, bit_at(last.column));
      continue;
    }
    if (pending_.empty()) break;
    last = pending_.back();
    pending_.pop_back();
    undo(last.changes_before);
    keep(last.digit, last.row, ~bit_at(last.column));
  }
  job.add_to_counter(contradictions, failures);
}

// Of two equal givens in a row, one loses its cell, which settle_row() then finds empty.
void AnySize::load(std::string_view instance) {
  shape_ = shape_of(instance);
  side_ = shape_.side();
  changed_digits_ = changed_rows_ = whole_row_ = bit_at(side_) - 1;
  places_.assign(shape_.cell_count() + side_, 0);
  open_ = std::span(places_).last(side_);
  std::ranges::fill(open_, whole_row_);
  for (int row = 0; row < side_; ++row) {
    uint64_t blanks = 0;
    for (int column = 0; column < side_; ++column) {
      const char given = instance[row * side_ + column];
      (given == blank ? blanks : places_of(digit_of(given))[row]) |= bit_at(column);
    }
    for (int digit = 0; digit < side_; ++digit) {
      uint64_t& places = places_of(digit)[row];
      places = places == 0 ? blanks : places & -places;
    }
  }
  changes_.clear();
  pending_.clear();
  weights_.assign(shape_.cell_count(), 0);
  blame_ = 1;
}

inline void AnySize::keep(int digit, int row, uint64_t columns) {
  uint64_t& places = places_of(digit)[row];
  if ((places & ~columns) == 0) return;
  changes_.push_back({&places, places});
  places &= columns;
  changed_digits_ |= bit_at(digit);
  changed_rows_ |= bit_at(row);
}

// Leaves no other digit in these cells.
void AnySize::claim_cells(int digit, int row, uint64_t columns) {
  for (int other = 0; other < side_; ++other) {
    if (other != digit) keep(other, row, ~columns);
  }
}

bool AnySize::propagate() {
  while ((changed_rows_ | changed_digits_) != 0) {
    const bool by_row = changed_rows_ != 0;
    uint64_t& changed = by_row ? changed_rows_ : changed_digits_;
    const int index = std::countr_zero(changed);
    changed &= changed - 1;
    if (!(by_row ? settle_row(index) : settle_digit(index))) return false;
  }
  return true;
}

// Places each digit that is alone in a cell, or has one place in the row.
bool AnySize::settle_row(int row) {
  uint64_t once = 0, twice = 0;
  for (int digit = 0; digit < side_; ++digit) {
    twice |= once & places_of(digit)[row];
    once |= places_of(digit)[row];
  }
  if (once != whole_row_) return false;
  const uint64_t singles = open_[row] & ~twice;
  for (int digit = 0; digit < side_; ++digit) {
    const uint64_t places = places_of(digit)[row];
    if (places == 0 || !is_one_bit(places & singles)) return false;
    if ((places & singles) != 0) {
      keep(digit, row, singles);
      changed_digits_ |= bit_at(digit);
    } else if (is_one_bit(places) && (places & twice) != 0) {
      claim_cells(digit, row, places);
    }
  }
  if (singles != 0) {
    changes_.push_back({&open_[row], open_[row]});
    open_[row] &= ~singles;
  }
  return true;
}

bool AnySize::settle_digit(int digit) {
  const uint64_t* const places = places_of(digit);
  uint64_t once = 0, twice = 0, fixed = 0;
  for (int row = 0; row < side_; ++row) {
    twice |= once & places[row];
    once |= places[row];
    if (!is_one_bit(places[row])) continue;
    if ((fixed & places[row]) != 0) return false;
    fixed |= places[row];
  }
  if (once != whole_row_) return false;
  for (int row = 0; row < side_; ++row) {
    if (is_one_bit(places[row])) continue;
    const uint64_t alone_in_column = places[row] & ~twice;
    if (!is_one_bit(alone_in_column)) return false;
    keep(digit, row, alone_in_column != 0 ? alone_in_column : ~fixed);
  }
  for (int top = 0; top < side_; top += shape_.box_height) {
    if (!settle_band(digit, top)) return false;
  }
  return settle_stacks(digit);
}

// Within a stack, the digit takes one box in each column, and one column in each box.
bool AnySize::settle_stacks(int digit) {
  const auto [height, width] = shape_;
  std::array<uint64_t, max_side / 2> columns_of_band;
  uint64_t once = 0, twice = 0;
  for (int band = 0; band < width; ++band) {
    const uint64_t* const rows = places_of(digit) + band * height;
    columns_of_band[band] = std::reduce(rows, rows + height, uint64_t{0}, std::bit_or());
    twice |= once & columns_of_band[band];
    once |= columns_of_band[band];
  }
  if (twice == 0) return true;
  uint64_t claimed = 0;
  for (uint64_t& columns : std::span(columns_of_band).first(width)) {
    for (uint64_t box = bit_at(width) - 1; (box & whole_row_) != 0; box <<= width) {
      if ((columns & box & ~twice) != 0) columns &= ~(box & twice);
      if (!is_one_bit(columns & box)) continue;
      if ((claimed & columns & box) != 0) return false;
      claimed |= columns & box;
    }
  }
  for (int band = 0; band < width; ++band) {
    uint64_t columns = columns_of_band[band];
    for (uint64_t box = bit_at(width) - 1; (box & whole_row_) != 0; box <<= width) {
      if (!is_one_bit(columns & box)) columns &= ~(box & claimed);
    }
    for (int row = band * height; row < (band + 1) * height; ++row) keep(digit, row, columns);
  }
  return true;
}

// Within a band, the digit takes one box in each row, and one row in each box.
bool AnySize::settle_band(int digit, int top) {
  const uint64_t* const places = places_of(digit);
  const int bottom = top + shape_.box_height;
  for (uint64_t box = bit_at(shape_.box_width) - 1; (box & whole_row_) != 0;
       box <<= shape_.box_width) {
    uint64_t rows = 0, rows_with_no_other = 0;
    for (int row = top; row < bottom; ++row) {
      rows |= (places[row] & box) != 0 ? bit_at(row) : 0;
      rows_with_no_other |= (places[row] & ~box) == 0 ? bit_at(row) : 0;
    }
    if (rows == 0 || !is_one_bit(rows_with_no_other)) return false;
    if (is_one_bit(rows)) {
      keep(digit, std::countr_zero(rows), box);
    } else if (rows_with_no_other != 0) {
      for (rows &= ~rows_with_no_other; rows != 0; rows &= rows - 1) {
        keep(digit, std::countr_zero(rows), ~box);
      }
    }
  }
  return true;
}

AnySize::Branch AnySize::choose_branch() {
  Branch best{changes_.size()};
  float best_score = 0;
  for (int row = 0; row < side_; ++row) {
    if (open_[row] == 0) continue;
    std::array<uint64_t, 5> more_than{};  // The cells with more than so many digits.
    for (int digit = 0; digit < side_; ++digit) {
      const uint64_t places = places_of(digit)[row];
      for (size_t n = more_than.size() - 1; n > 0; --n) more_than[n] |= more_than[n - 1] & places;
      more_than[0] |= places;
    }
    for (uint64_t cells = open_[row]; cells != 0; cells &= cells - 1) {
      const int column = std::countr_zero(cells);
      const uint64_t extra_digits = (more_than[2] >> column & 1) + (more_than[3] >> column & 1) +
                                    (more_than[4] >> column & 1);
      const float score =
          (weights_[row * side_ + column] + blame_) / static_cast<float>(1 << 2 * extra_digits);
      if (score > best_score) best = {changes_.size(), row, column}, best_score = score;
    }
  }
  assert(best_score > 0);
  // The first digit tried varies, so that a restart does not repeat its mistakes.
  best.digit = static_cast<int>(changes_.size() % side_);
  while ((places_of(best.digit)[best.row] & bit_at(best.column)) == 0) {
    best.digit = (best.digit + 1) % side_;
  }
  return best;
}

// Adds weight to the branch's cell and to those that it settled. Later failures count for more.
void AnySize::blame(const Branch& branch) {
  constexpr float growth = 1.01F, largest = 1e20F;
  weights_[branch.row * side_ + branch.column] += 4 * blame_;
  for (const Change& change : std::span(changes_).subspan(branch.changes_before)) {
    const ptrdiff_t row = change.word - open_.data();
    if (row < 0) continue;
    for (uint64_t cells = change.before & ~open_[row]; cells != 0; cells &= cells - 1) {
      weights_[row * side_ + std::countr_zero(cells)] += blame_;
    }
  }
  if ((blame_ *= growth) < largest) return;
  for (float& weight : weights_) weight /= largest;
  blame_ /= largest;
}

void AnySize::undo(size_t changes) {
  for (; changes_.size() > changes; changes_.pop_back()) {
    *changes_.back().word = changes_.back().before;
  }
  changed_digits_ = changed_rows_ = 0;
}

void AnySize::write(std::span<char> witness) {
  if (witness.empty()) return;
  for (int digit = 0; digit < side_; ++digit) {
    for (int row = 0; row < side_; ++row) {
      witness[row * side_ + std::countr_zero(places_of(digit)[row])] = symbol_of(digit);
    }
  }
}

}  // namespace puzzlebench::sudoku::bitmask

#include "core/puzzles/sudoku/text/alphabet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace puzzlebench::sudoku {
namespace {

using enum Alphabet::Kind;

constexpr int letter_count = 26;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | ' ') : c; }

// A '0' takes the place of the last symbol, so that a grid with neither reads alike in both.
char written_digit(Alphabet::Kind kind, int digit, int grid_side) {
  if (kind == letters) return static_cast<char>('A' + digit);
  if (kind == numbers) return code_of_number(digit + 1);
  return kind == from_zero && digit == grid_side - 1 ? '0' : symbol_of(digit);
}

}  // namespace

bool Alphabet::exists(Kind kind, int grid_side) {
  return kind == letters ? grid_side <= letter_count : kind != from_zero || grid_side > side;
}

Alphabet::Alphabet(Kind kind, int grid_side, bool is_lower_case)
    : kind_(kind), is_classic_(grid_side == side && kind != letters) {
  assert(exists(kind, grid_side));
  blank_bits_.fill(Blanks::stray);
  const auto define = [&](uint8_t cell, char meaning, unsigned bits) {
    canonical_[cell] = meaning;
    blank_bits_[cell] = bits;
  };
  unsigned bit = 1;
  for (const char sign : blank_signs) define(sign, blank, std::exchange(bit, 2 * bit));
  for (const char cross : {'x', 'X'}) define(cross, blank, bit);
  define('0', blank, grid_side <= side ? blank_bits_[blank] : 2 * bit);

  for (int digit = 0; digit < grid_side; ++digit) written_ += written_digit(kind, digit, grid_side);
  const bool ignores_case = written_.find('a') == std::string::npos;
  for (int digit = 0; digit < grid_side; ++digit) {
    define(written_[digit], symbol_of(digit), 0);
    if (!ignores_case) continue;
    define(lower(written_[digit]), symbol_of(digit), 0);
    if (is_lower_case) written_[digit] = lower(written_[digit]);
  }
}

bool Alphabet::is_canonical() const { return alphabet.starts_with(written_); }

Blanks Alphabet::blanks_in(std::string_view cells) const {
  if (is_classic_ && cells.size() == cell_count) {
    if (is_unfinished_puzzle(cells.data())) return {blank_bits_[blank]};
    if (is_filled(cells)) return {};
  }
  Blanks blanks;
  for (const uint8_t cell : cells) blanks.bits |= blank_bits_[cell];
  return blanks;
}

std::string Alphabet::canonical(std::string_view cells) const {
  std::string text(cells.size(), blank);
  write_canonical(cells, text.data());
  return text;
}

std::string Alphabet::spell(std::string_view witness) const {
  std::string text;
  for (const char symbol : witness) {
    const int digit = digit_of(symbol);
    if (kind_ == numbers && !text.empty()) text += ' ';
    if (digit >= grid_side()) {
      text += symbol;
    } else if (kind_ == numbers) {
      text += fmt::format_int(digit + 1).c_str();
    } else {
      text += written_[digit];
    }
  }
  return text;
}

std::string Alphabet::describe() const {
  if (kind_ == letters) return fmt::format("a letter from {} to {}", written_[0], written_.back());
  if (kind_ == from_zero) return fmt::format("a symbol from 0 to {}", written_[grid_side() - 2]);
  if (grid_side() <= side) return fmt::format("a digit from 1 to {}", grid_side());
  if (kind_ == numbers) return fmt::format("a number from 1 to {}", grid_side());
  return fmt::format("a symbol from 1 to {}", written_.back());
}

void AlphabetEvidence::add(std::string_view cells, bool is_separated) {
  for (const uint8_t cell : cells) seen_.set(cell);
  for (size_t row = 0; row < cells.size(); row += side_) {
    zero_repeats_ |= std::ranges::count(cells.substr(row, side_), '0') > 1;
  }
  is_separated_ |= is_separated;
  const auto is_canonical = [&](char cell) { return cell == blank || digit_of(cell) < side_; };
  looks_canonical_ &=
      !is_separated && std::ssize(cells) > side_ && std::ranges::all_of(cells, is_canonical);
}

bool AlphabetEvidence::fits(Alphabet::Kind kind) const {
  if (!Alphabet::exists(kind, side_) || (kind == from_zero && zero_repeats_)) return false;
  const Alphabet symbols(kind, side_);
  for (size_t cell = 0; cell < seen_.size(); ++cell) {
    if (seen_[cell] && !symbols.has(static_cast<char>(cell))) return false;
  }
  return true;
}

Alphabet::Kind AlphabetEvidence::likeliest_kind() const {
  if (looks_canonical_) return standard;
  if (has_shown_number() || (is_separated_ && side_ > side && !has_shown_letter())) return numbers;
  if (has_shown('0') && fits(from_zero)) return from_zero;
  return has_shown_letter() && fits(letters) ? letters : standard;
}

bool AlphabetEvidence::is_conclusive() const {
  if (side_ <= side || has_shown_number()) return true;
  const Alphabet::Kind kind = likeliest_kind();
  if (kind == standard) return !fits(from_zero) && !fits(letters);
  return kind != numbers && !(fits(standard) && fits(letters));
}

bool AlphabetEvidence::has_shown_any(char first, char last) const {
  while (first <= last && !has_shown(first)) ++first;
  return first <= last;
}

bool AlphabetEvidence::has_shown_number() const {
  return side_ > side && has_shown_any(code_of_number(10), code_of_number(max_side));
}

bool fit_side(std::string_view cells, int grid_side) {
  AlphabetEvidence evidence(grid_side);
  evidence.add(cells, false);
  return std::ranges::any_of(std::array{standard, letters, from_zero, numbers},
                             [&](Alphabet::Kind kind) { return evidence.fits(kind); });
}

bool are_whole_grid(std::string_view cells) {
  const std::optional<Shape> shape = default_shape_of_cells(cells.size());
  return shape && fit_side(cells, shape->side());
}

}  // namespace puzzlebench::sudoku

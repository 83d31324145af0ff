// The ways in which files write the digits of a grid.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/text/cells.hpp"

namespace puzzlebench::sudoku {

// What some cells hold besides symbols: a bit for each way to write a blank, and one for the rest.
struct Blanks {
  static constexpr uint16_t stray = 1U << 15;

  uint16_t bits = 0;

  bool are_none() const { return bits == 0; }

  // A second kind of blank is more likely a damaged cell.
  bool are_sound() const { return bits < stray && (bits & (bits - 1)) == 0; }

  // Sound, and neither empty fields nor words.
  bool are_signs() const {
    constexpr unsigned codes =
        1U << blank_signs.find(empty_field) | 1U << blank_signs.find(blank_word);
    return are_sound() && (bits & codes) == 0;
  }
};

class Alphabet {
 public:
  enum class Kind { standard, letters, from_zero, numbers };

  // As users name them, in the order of Kind.
  static constexpr std::array<std::string_view, 4> names{"1-9A-Z", "A-Z", "0-9A-Z", "numbers"};

  // Whether it has symbols enough. Grids of 9x9 or less never count from zero.
  static bool exists(Kind kind, int grid_side);

  explicit Alphabet(Kind kind = Kind::standard, int grid_side = side, bool is_lower_case = false);

  int grid_side() const { return static_cast<int>(written_.size()); }
  bool is_classic() const { return is_classic_; }  // 1 to 9.
  bool is_canonical() const;

  bool has(char cell) const { return canonical_[static_cast<uint8_t>(cell)] != '\0'; }
  bool is_blank(char cell) const { return canonical_[static_cast<uint8_t>(cell)] == blank; }

  Blanks blanks_in(std::string_view cells) const;

  // The alphabet has all of the cells, and `to` has room for them.
  void write_canonical(std::string_view cells, char* to) const {
    if (is_classic_ && cells.size() == cell_count) return copy_puzzle(cells.data(), to);
    std::ranges::transform(cells, to, [this](uint8_t cell) { return canonical_[cell]; });
  }
  std::string canonical(std::string_view cells) const;

  // Empty unless the cells are a full grid. It may lie in `room`.
  std::string_view canonical_full(std::string_view cells, std::string& room) const {
    if (is_classic_) return is_filled(cells) ? cells : "";
    return blanks_in(cells).are_none() ? room = canonical(cells) : std::string_view();
  }

  // A witness in this alphabet. Numbers have spaces between them.
  std::string spell(std::string_view witness) const;

  std::string describe() const;  // "a digit from 1 to 9"

 private:
  Kind kind_;
  bool is_classic_;
  std::string written_;  // By digit.
  std::array<char, 256> canonical_{};
  std::array<uint16_t, 256> blank_bits_{};
};

// What the cells of a file have shown of its alphabet.
class AlphabetEvidence {
 public:
  explicit AlphabetEvidence(int grid_side) : side_(grid_side) {}

  // Whole rows. `is_separated` says that each cell had a field of its own.
  void add(std::string_view cells, bool is_separated);

  bool has_shown(char cell) const { return seen_[static_cast<uint8_t>(cell)]; }
  bool fits(Alphabet::Kind kind) const;

  // Whether more cells could not change the likeliest kind.
  bool is_conclusive() const;
  Alphabet::Kind likeliest_kind() const;
  bool is_lower_case() const { return has_shown_any('a', 'w') && !has_shown_any('A', 'W'); }

 private:
  bool has_shown_any(char first, char last) const;
  bool has_shown_letter() const { return has_shown_any('a', 'w') || has_shown_any('A', 'W'); }
  bool has_shown_number() const;

  int side_;
  std::bitset<256> seen_;
  bool zero_repeats_ = false;  // Within a row, so it is a blank.
  bool is_separated_ = false;
  bool looks_canonical_ = true;
};

// Whether some alphabet has all these cells, which are whole rows of that side or one whole grid.
bool fit_side(std::string_view cells, int grid_side);
bool are_whole_grid(std::string_view cells);

}  // namespace puzzlebench::sudoku

// The result of the task `probabilities`: the line "solutions N", then a line of chances for each
// row of the board, then a NUL.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "core/puzzles/minesweeper/model/board.hpp"

namespace puzzlebench::minesweeper {

inline constexpr std::string_view probabilities_task = "probabilities";
inline constexpr std::string_view count_prefix = "solutions ";

// On a board with more cells the count may be approximate, written as "~1.234567890e12057".
inline constexpr size_t max_cells_for_exact_count = 2500;

// Leaves room for an outside solver that prints doubles in full, as in "1.2345678901234567e-100 ".
inline size_t probabilities_slot_size(const Board& board) {
  constexpr size_t bytes_per_chance = 24;
  constexpr size_t bytes_for_short_count = 64;
  const size_t count_digits = board.cells() / 3;  // There are at most 2^cells placements.
  return bytes_for_short_count + count_digits + board.cells() * bytes_per_chance;
}

// Give it the count, then one call for each cell in reading order. The last one ends the result.
class ProbabilitiesWriter {
 public:
  // `count` is in decimal, or in the approximate form.
  ProbabilitiesWriter(std::span<char> slot, size_t width, std::string_view count)
      : next_(slot.data()), width_(width) {
    next_ = std::copy(count_prefix.begin(), count_prefix.end(), next_);
    next_ = std::copy(count.begin(), count.end(), next_);
    *next_++ = '\n';
  }

  // A cell that is the same in every placement. Clues and known mines are such cells.
  void add_certain(bool is_mine) {
    *next_++ = is_mine ? '1' : '0';
    end_cell();
  }

  // A cell that is a mine in some placements only. However close to 0 or 1, it prints as neither.
  void add_uncertain(double chance) {
    if (chance != last_chance_) format(chance);
    std::memcpy(next_, last_text_.data(), last_text_.size());
    next_ += last_size_;
    end_cell();
  }

 private:
  static constexpr size_t decimals = 10;
  static constexpr double scale = 1e10;

  void format(double chance) {
    const double half_up = std::clamp(chance * scale, 1.0, scale - 1) + 0.5;
    const auto units = static_cast<int64_t>(half_up);
    // Two halves of five digits, so that the divisions are 32-bit and overlap.
    auto high = static_cast<uint32_t>(units / 100'000);
    auto low = static_cast<uint32_t>(units % 100'000);
    for (size_t place = decimals / 2; place > 0; --place, high /= 10, low /= 10) {
      last_text_[1 + place] = static_cast<char>('0' + high % 10);
      last_text_[1 + place + decimals / 2] = static_cast<char>('0' + low % 10);
    }
    last_size_ = last_text_.size();
    while (last_text_[last_size_ - 1] == '0') --last_size_;
    last_chance_ = chance;
  }

  void end_cell() {
    const bool ends_row = ++column_ == width_;
    if (ends_row) column_ = 0;
    *next_++ = ends_row ? '\n' : ' ';
    *next_ = '\0';
  }

  char* next_;
  size_t width_;
  size_t column_ = 0;

  // All cells away from the clues have one chance, so most calls repeat the one before.
  double last_chance_ = -1;
  std::array<char, 2 + decimals> last_text_{'0', '.'};
  size_t last_size_ = 0;
};

}  // namespace puzzlebench::minesweeper

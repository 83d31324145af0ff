// A canonical instance is "WIDTH HEIGHT MINES\n" and then the rows, each ending in a newline. A
// witness is the rows alone, with '*' for every mine and '.' for every other cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace puzzlebench::minesweeper {

inline constexpr char mine = '*';
inline constexpr char covered = '.';  // In an instance.
inline constexpr char safe = '.';     // In a witness.

constexpr bool is_clue(char cell) { return cell >= '0' && cell <= '8'; }
constexpr int clue_value(char cell) { return cell - '0'; }

// A view of a canonical instance. A cell's *position* is its offset in `rows` and in a witness.
struct Board {
  size_t width = 0;
  size_t height = 0;
  // All mines, the known ones included; 0 means any number. It may exceed what the board can hold.
  size_t mines = 0;
  std::string_view rows;

  explicit Board(std::string_view instance) : rows(instance) {
    for (size_t* const field : {&width, &height, &mines}) {
      for (; rows.front() >= '0'; rows.remove_prefix(1)) {
        *field = *field * 10 + (rows.front() - '0');
      }
      rows.remove_prefix(1);
    }
  }

  bool has_total() const { return mines != 0; }
  size_t cells() const { return width * height; }
  size_t stride() const { return width + 1; }
  size_t position(size_t x, size_t y) const { return y * stride() + x; }
  char at(size_t x, size_t y) const { return rows[position(x, y)]; }
  std::string_view row(size_t y) const { return rows.substr(y * stride(), width); }

  // Calls visit(position) for each of the up to eight cells around (x, y), in reading order.
  template <class Visit>
  void for_each_neighbour(size_t x, size_t y, Visit visit) const {
    for (size_t near_y = y > 0 ? y - 1 : 0; near_y < std::min(y + 2, height); ++near_y) {
      for (size_t near_x = x > 0 ? x - 1 : 0; near_x < std::min(x + 2, width); ++near_x) {
        if (near_x != x || near_y != y) visit(position(near_x, near_y));
      }
    }
  }

  // Starts a witness: the known mines are placed and every other cell is safe.
  void write_known_mines(std::span<char> witness) const {
    std::transform(rows.begin(), rows.end(), witness.begin(),
                   [](char cell) { return is_clue(cell) ? safe : cell; });
  }
};

}  // namespace puzzlebench::minesweeper

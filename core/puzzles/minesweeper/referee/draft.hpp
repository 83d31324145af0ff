// A board that the referee can write on, and the two rules that need one clue only.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/puzzles/minesweeper/model/board.hpp"

namespace puzzlebench::minesweeper {

// A covered cell that is known to hold no mine. It is never part of an instance.
inline constexpr char cleared = '-';

struct Draft {
  size_t width;
  size_t height;
  size_t mines = 0;
  std::string rows;

  // All covered, and without a total.
  Draft(size_t board_width, size_t board_height);
  explicit Draft(const Board& board);

  std::string instance() const;
  size_t cells() const { return width * height; }
  size_t position(size_t x, size_t y) const { return y * (width + 1) + x; }
  size_t count(char cell) const;
  std::vector<size_t> clues() const;

  template <class Visit>
  void for_each_neighbour(size_t centre, Visit visit) const {
    // A position before the first wraps around to one far past the last.
    for (const size_t middle : {centre - width - 1, centre, centre + width + 1}) {
      for (const size_t near : {middle - 1, middle, middle + 1}) {
        if (near < rows.size() && near != centre && rows[near] != '\n') visit(near);
      }
    }
  }

  int count_around(size_t centre, char cell) const;

  // The mines that a clue still needs beside the known ones.
  int missing_around(size_t clue) const;

  // The clue that a safe cell shows, if this draft has all its mines known.
  char clue_at(size_t centre) const { return static_cast<char>('0' + count_around(centre, mine)); }
};

// Applies two rules until stuck: a clue with all its mines clears its other neighbours, and one
// with no neighbour to spare makes them mines. Returns false at a contradiction. Given the `truth`,
// it plays the game: a cell that it finds safe shows its clue.
bool deduce(Draft& draft, const Draft* truth = nullptr);

}  // namespace puzzlebench::minesweeper

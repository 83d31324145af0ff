// Probabilities by enumeration. Placements with equally many mines beside the clues have equally
// many completions, so they are tallied together and weighted once, in exact arithmetic.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "strategies/minesweeper/naive/backtracker.hpp"

namespace puzzlebench::minesweeper {

class Tally {
 public:
  // Records the placement that the search stands on.
  void add(const Backtracker& search);

  bool empty() const { return groups_.empty(); }
  void write_result(const Board& board, const Backtracker& search, std::span<char> slot) const;

 private:
  struct Group {
    uint64_t placements = 0;
    std::vector<uint64_t> as_mine;  // For each of the search's cells.
  };

  std::map<size_t, Group> groups_;  // By the mines placed.
};

}  // namespace puzzlebench::minesweeper

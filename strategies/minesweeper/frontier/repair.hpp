// The third stage: moves a placement that meets every clue towards the total.
//
// It reopens a small window of cells and places them anew, keeping the result unless the total gets
// worse. Every clue stays met. This is a local search: it proves nothing, and gives up when it
// stalls.
#pragma once

#include <cstdint>
#include <vector>

#include "strategies/minesweeper/frontier/assignment.hpp"
#include "strategies/minesweeper/frontier/effort.hpp"

namespace puzzlebench::minesweeper::frontier {

class Repair {
 public:
  explicit Repair(Assignment& assignment) : assignment_(assignment) {}

  // Returns whether the total is met.
  bool run(Effort effort);

 private:
  int32_t distance() const;
  void open_window(Cell seed, size_t size);
  bool refill_window(int32_t worst_distance, bool prefer_mines);

  Assignment& assignment_;
  std::vector<Cell> window_;
  std::vector<Literal> before_;
};

}  // namespace puzzlebench::minesweeper::frontier

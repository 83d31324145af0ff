#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/instance_list.hpp"

namespace puzzlebench::sudoku {

// Tells a solution that is printed below its puzzle from a full grid that stands for itself. It is
// a solution if it keeps so many of the puzzle's givens that this cannot be chance.
class SolutionsBelow {
 public:
  struct Grid {
    std::string_view cells;  // They are canonical.
    uint64_t line = 0;
    bool has_rows = false;
    bool is_titled = false;  // The file calls it a solution.
  };

  explicit SolutionsBelow(size_t grid_side) : side_(grid_side) {}

  // Whether the full grid is a solution. The last puzzle is the last of `out`, unless it has been
  // handed on.
  bool take(const Grid& grid, InstanceList& out);

  // For a grid that is about to pass for a puzzle, with no solution beside it. Throws LineError if
  // it shows that solutions stand elsewhere than below their puzzles.
  void check_order(const Grid& grid);

  // Whether further puzzles need not be shown to check_order().
  bool has_seen_order() const { return first_puzzles_.size() == 2 && !starts_with_full_grids_; }

  void note_puzzle(std::string_view puzzle, std::string_view solution_beside);
  bool awaits_solution() const { return !puzzle_.empty() && solution_.empty(); }

  bool solves(std::string_view grid, std::string_view puzzle, bool is_titled = false) const;

 private:
  void note_apart(std::string_view puzzle, std::string_view full_grid);

  size_t side_;
  std::string puzzle_;    // The last. Empty if it came with its solution.
  std::string solution_;  // The last one to that.
  bool solution_has_rows_ = false;
  bool is_in_section_ = false;  // Of solutions, under a title, to all the puzzles above it.
  std::vector<std::string> first_puzzles_, first_full_grids_;  // Up to two of each.
  std::string unplaced_;  // The first full grid to solve a puzzle that is not just above it.
  bool starts_with_full_grids_ = false;
  bool has_unplaced_solution_ = false;
};

}  // namespace puzzlebench::sudoku

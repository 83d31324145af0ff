#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/instance_list.hpp"

namespace puzzlebench::sudoku {

// Tells a solution that is printed below its puzzle from a full grid that stands for itself. It is
// a solution if it keeps so many of the puzzle's givens that this cannot be chance. All grids are
// canonical cells.
class SolutionsBelow {
 public:
  explicit SolutionsBelow(size_t grid_side) : side_(grid_side) {}

  void note_puzzle(std::string_view puzzle, bool has_solution);

  // Whether the puzzles that come next have to be noted one by one, and not just the last.
  bool wants_each_puzzle() const { return first_puzzles_.size() < 4; }

  bool awaits_solution() const { return awaits_solution_; }

  // Whether the full grid is a solution. The last puzzle is the last of `out`, unless it has been
  // handed on. `is_titled` says that the file calls the grid a solution.
  bool take(std::string_view grid, bool is_titled, InstanceList& out);

  // For a grid that is about to be noted as a puzzle. Throws LineError if it shows that solutions
  // stand elsewhere, and so pass for puzzles.
  void check_order(std::string_view grid, bool is_titled, uint64_t line);

 private:
  bool solves(std::string_view grid, std::string_view puzzle, bool is_titled = false) const;

  size_t side_;
  std::string puzzle_;    // Empty if it came with its solution.
  std::string solution_;  // The last one taken.
  bool awaits_solution_ = false;
  std::vector<std::string> first_puzzles_;
  bool is_in_section_ = false;  // Of solutions, under a title, to all the puzzles above it.
};

}  // namespace puzzlebench::sudoku

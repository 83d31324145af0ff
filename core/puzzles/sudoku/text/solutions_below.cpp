#include "core/puzzles/sudoku/text/solutions_below.hpp"

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

void SolutionsBelow::note_puzzle(std::string_view puzzle, std::string_view solution_beside) {
  puzzle_ = solution_beside.empty() ? puzzle : "";
  solution_ = solution_beside;
  solution_has_rows_ = is_in_section_ = false;
}

bool SolutionsBelow::take(const Grid& grid, InstanceList& out) {
  // A solution may be shown in two layouts, but in the same one it is a test case of its own.
  if (grid.cells == solution_) {
    return is_in_section_ || grid.is_titled || grid.has_rows != solution_has_rows_;
  }
  if (!solves(grid.cells, puzzle_, grid.is_titled)) {
    is_in_section_ |= grid.is_titled && awaits_solution() && !first_puzzles_.empty() &&
                      solves(grid.cells, first_puzzles_[0]);
    return is_in_section_;
  }
  if (awaits_solution() && !out.empty()) out.set_stated_solution(out.size() - 1, grid.cells);
  solution_ = grid.cells;
  solution_has_rows_ = grid.has_rows;
  return true;
}

// The solutions may be in any order, so the first two grids of each kind are held against the rest.
void SolutionsBelow::check_order(const Grid& grid) {
  const bool is_full = grid.cells.find(blank) == std::string_view::npos;
  if (is_full) {
    for (const std::string& puzzle : first_puzzles_) note_apart(puzzle, grid.cells);
  } else if (!has_seen_order()) {
    for (const std::string& full_grid : first_full_grids_) note_apart(grid.cells, full_grid);
  }
  std::vector<std::string>& first = is_full ? first_full_grids_ : first_puzzles_;
  const bool is_repeat = is_full && !first.empty() && first[0] == grid.cells;
  if (first.size() < 2 && !is_repeat) first.emplace_back(grid.cells);
  starts_with_full_grids_ |= first_full_grids_.size() == 2 && first_puzzles_.empty();
  has_unplaced_solution_ |= is_full && grid.is_titled;
  if (!has_unplaced_solution_ || first_puzzles_.empty()) return;
  throw LineError(grid.line,
                  "a solution here is not that of the puzzle above it; put each solution beside "
                  "or below its puzzle, or all of them under the title 'Solutions'");
}

// One solution out of place may be a test case of its own, and so may small changes to it. One of
// another puzzle as well shows a list.
void SolutionsBelow::note_apart(std::string_view puzzle, std::string_view full_grid) {
  if (!solves(full_grid, puzzle)) return;
  if (unplaced_.empty()) unplaced_ = full_grid;
  has_unplaced_solution_ |= !solves(unplaced_, puzzle);
}

// A stranger keeps each given with a chance of one in `side_`. A solution with a slip still counts,
// so that a run reports it.
bool SolutionsBelow::solves(std::string_view grid, std::string_view puzzle, bool is_titled) const {
  constexpr size_t givens_per_slip = 8;
  uint16_t givens = 0;  // Narrow, so that the loop is vectorised well.
  uint16_t slips = 0;
  for (size_t cell = 0; cell < puzzle.size(); ++cell) {
    const int is_given = puzzle[cell] != blank ? 1 : 0;
    givens += is_given;
    slips += is_given & (puzzle[cell] != grid[cell] ? 1 : 0);
  }
  if (is_titled && !puzzle.empty() && slips == 0) return true;
  return givens < puzzle.size() && givens >= side_ + givens_per_slip * slips;
}

}  // namespace puzzlebench::sudoku

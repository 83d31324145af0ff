#include "core/puzzles/sudoku/text/solutions_below.hpp"

#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {
namespace {

bool has_blank(std::string_view grid) { return grid.find(blank) != std::string_view::npos; }

}  // namespace

void SolutionsBelow::note_puzzle(std::string_view puzzle, bool has_solution) {
  puzzle_ = has_solution ? "" : puzzle;
  solution_.clear();
  awaits_solution_ = !has_solution;
  if (wants_each_puzzle()) first_puzzles_.emplace_back(puzzle);
  if (solved_in_order_ > 0 && has_blank(puzzle)) solved_in_order_ = 0;
}

bool SolutionsBelow::take_if_it_solves(std::string_view grid, bool is_titled, InstanceList& out) {
  if (grid == solution_ || !solves(grid, puzzle_, is_titled)) return false;
  if (std::exchange(awaits_solution_, false) && !out.empty()) {
    out.set_stated_solution(out.size() - 1, grid);
  }
  solution_ = grid;
  return true;
}

void SolutionsBelow::refuse_if_misplaced(std::string_view grid, bool is_titled, uint64_t line) {
  const bool is_next = solved_in_order_ < first_puzzles_.size() && grid != solution_ &&
                       solves(grid, first_puzzles_[solved_in_order_], false);
  solved_in_order_ = is_next ? solved_in_order_ + 1 : 0;
  if (solved_in_order_ == 2 || (is_titled && has_blank(puzzle_))) {
    throw LineError(line,
                    "this is a solution, but not that of the puzzle above it; put each solution "
                    "beside or below its puzzle, or leave them out");
  }
}

// A stranger keeps each given with a chance of one in `side_`. A solution with a slip still counts,
// so that a run reports it.
bool SolutionsBelow::solves(std::string_view grid, std::string_view puzzle, bool is_titled) const {
  constexpr size_t givens_per_slip = 8;
  uint16_t givens = 0;  // Narrow, so that the loop is vectorised well.
  uint16_t slips = 0;
  for (size_t cell = 0; cell < puzzle.size(); ++cell) {
    givens += puzzle[cell] != blank ? 1 : 0;
    slips += (puzzle[cell] != blank) & (puzzle[cell] != grid[cell]) ? 1 : 0;
  }
  if (is_titled && !puzzle.empty() && slips == 0) return true;
  return givens < puzzle.size() && givens >= side_ + givens_per_slip * slips;
}

}  // namespace puzzlebench::sudoku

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
  is_in_section_ = false;
}

bool SolutionsBelow::take(std::string_view grid, bool is_titled, InstanceList& out) {
  if (grid == solution_ || !solves(grid, puzzle_, is_titled)) {
    is_in_section_ |= is_titled && awaits_solution_ && solves(grid, first_puzzles_[0]);
    return is_in_section_;
  }
  if (std::exchange(awaits_solution_, false) && !out.empty()) {
    out.set_stated_solution(out.size() - 1, grid);
  }
  solution_ = grid;
  return true;
}

// One solution out of place may be a test case of its own, but two are not.
void SolutionsBelow::check_order(std::string_view grid, bool is_titled, uint64_t line) {
  const std::vector<std::string>& first = first_puzzles_;
  const bool is_full = !has_blank(grid);
  const bool are_above = first.size() == 3 && !has_blank(first[0]) && !has_blank(first[2]) &&
                         first[0] != first[2] && solves(first[0], first[1]) &&
                         solves(first[2], grid);
  const bool are_after_all = is_full && first.size() > 2 && !has_blank(puzzle_) &&
                             grid != puzzle_ && !puzzle_.empty() && solves(puzzle_, first[0]) &&
                             solves(grid, first[1]);
  if (are_above || are_after_all || (is_full && is_titled && has_blank(puzzle_))) {
    throw LineError(line,
                    "a solution here is not that of the puzzle above it; put each solution beside "
                    "or below its puzzle, or all of them under the title 'Solutions'");
  }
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

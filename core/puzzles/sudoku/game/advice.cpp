#include "core/puzzles/sudoku/game/advice.hpp"

namespace puzzlebench::sudoku {

std::optional<Grid> nearest_solution(const Game& game, const Solve& solve) {
  Grid kept = game.givens();
  std::optional<Grid> solution = solve(kept);
  for (int cell = 0; solution && cell < cell_count; ++cell) {
    kept[cell] = character_of(game.at(cell).digit);
    if (kept[cell] == blank || kept[cell] == (*solution)[cell]) continue;
    if (const std::optional<Grid> other = solve(kept)) {
      solution = other;
    } else {
      kept[cell] = blank;
    }
  }
  return solution;
}

std::optional<int> cell_to_hint(const Game& game, const Grid& solution, int selected) {
  std::optional<int> first_empty;
  for (int step = 0; step < cell_count; ++step) {
    const int cell = (selected + step) % cell_count;
    const int digit = game.at(cell).digit;
    if (digit != 0 && digit != digit_shown_by(solution[cell])) return cell;
    if (digit == 0 && !first_empty) first_empty = cell;
  }
  return first_empty;
}

}  // namespace puzzlebench::sudoku

#include "strategies/minesweeper/sat/problem.hpp"

#include <algorithm>

namespace puzzlebench::minesweeper {

Problem::Problem(const Board& board) : known_mines(std::ranges::count(board.rows, mine)) {
  std::vector<int> variable_at(board.rows.size());
  for (size_t clue = 0; clue < board.rows.size(); ++clue) {
    if (!is_clue(board.rows[clue])) continue;
    Equation equation{.mines = clue_value(board.rows[clue])};
    board.for_each_neighbour(clue % board.stride(), clue / board.stride(), [&](size_t near) {
      if (board.rows[near] == mine) --equation.mines;
      if (board.rows[near] != covered) return;
      if (variable_at[near] == 0) {
        positions.push_back(near);
        variable_at[near] = static_cast<int>(positions.size());
      }
      equation.add(variable_at[near]);
    });
    if (equation.size > 0 || equation.mines != 0) equations.push_back(equation);
  }
  for (size_t cell = 0; cell < board.rows.size(); ++cell) {
    if (board.rows[cell] == covered && variable_at[cell] == 0) free.positions.push_back(cell);
  }
}

}  // namespace puzzlebench::minesweeper

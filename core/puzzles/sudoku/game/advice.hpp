// Hints and solutions for a game. The solver comes from the caller.
#pragma once

#include <functional>
#include <optional>

#include "core/puzzles/sudoku/game/game.hpp"

namespace puzzlebench::sudoku {

// Any solution of the grid, or nothing if it has none.
using Solve = std::function<std::optional<Grid>(const Grid&)>;

// A solution that keeps the player's digits: all of them if that is possible, and otherwise each
// that fits with those kept before it. So where a puzzle has several solutions, a player who is on
// the way to one is never corrected. Nothing if the puzzle has no solution.
std::optional<Grid> nearest_solution(const Game& game, const Solve& solve);

// The cell that a hint should set: a wrong one before an empty one, and among those the first from
// `selected` on. Nothing if the board is the solution.
std::optional<int> cell_to_hint(const Game& game, const Grid& solution, int selected);

}  // namespace puzzlebench::sudoku

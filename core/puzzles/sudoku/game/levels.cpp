#include "core/puzzles/sudoku/game/levels.hpp"

#include "core/puzzles/sudoku/puzzle.hpp"

namespace puzzlebench::sudoku {

Grid generate_puzzle(const Level& level, uint64_t seed) {
  Recipe recipe(find_family(puzzle().families(), level.family), seed);
  recipe.settings.set(level.option, level.value);
  return grid_of(recipe.generate(0).instance);
}

}  // namespace puzzlebench::sudoku

#include "core/puzzles/sudoku/referee/families.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/edge_grids.hpp"
#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"

namespace puzzlebench::sudoku {
namespace {

// How far the oracle counts where the construction does not give the number.
constexpr uint64_t count_limit = 100;

Shape chosen_shape(const FamilySettings& settings) {
  const int size = settings.whole("size");
  Shape shape{settings.whole("box-height"), settings.whole("box-width")};
  if (shape == Shape{0, 0}) {
    if (const std::optional<Shape> usual = default_shape(size)) return *usual;
    throw InputError(fmt::format("a {0}x{0} grid has no boxes, since {0} is prime", size));
  }
  if (shape.box_height == 0) shape.box_height = size / shape.box_width;
  if (shape.box_width == 0) shape.box_width = size / std::max(shape.box_height, 1);
  if (shape.is_allowed() && shape.side() == size) return shape;
  throw InputError(fmt::format(
      "boxes of {} do not make a grid of size {}; they need at least 2 rows and 2 columns, and as "
      "many cells as the size, which is at most {}",
      box_name(shape), size, max_side));
}

Shape chosen_minimal_shape(const FamilySettings& settings) {
  const Shape shape = chosen_shape(settings);
  if (shape.side() <= max_minimal_side) return shape;
  throw InputError(fmt::format(
      "this family needs minimal puzzles, which take too long to make above {0}x{0}; the families "
      "`unique` and `random` have every size",
      max_minimal_side));
}

int chosen_givens(const FamilySettings& settings, Shape shape) {
  return static_cast<int>(std::lround(shape.cell_count() * settings.real("givens") / 100));
}

// How often to try for a puzzle that may not exist. At other sizes than 9x9 the options reach what
// is impossible, so the refusal must come within a second or two.
int max_tries(Shape shape) {
  if (shape == classic_shape) return 100'000;
  return std::max(1, 2'000'000 / shape.cell_count() / shape.cell_count());
}

// Singles can do with about a tenth of the cells less than this, at every size.
int easy_clues(Shape shape) {
  return shape == classic_shape ? 36 : shape.cell_count() * (400 + 6 * shape.side()) / 1000;
}

Generated with_count(const AnyGrid& grid, uint64_t count) {
  return {grid.instance(), Bounds::exactly(count)};
}

Generated with_oracle_count(const AnyGrid& grid) {
  const Findings findings = search(grid, {.limit = count_limit});
  return {grid.instance(), findings.settled ? Bounds::of_count(findings.count, count_limit)
                                            : Bounds::at_least(findings.count)};
}

Generated easy(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  const Shape shape = chosen_shape(settings);
  const int clues = settings.whole("clues");
  const int fewest = shape == classic_shape ? 24 : shape.cell_count() / 4;
  if (clues < fewest || clues > shape.cell_count()) {
    throw InputError(fmt::format("clues must be from {} to {} at this size, not {}", fewest,
                                 shape.cell_count(), clues));
  }
  for (int tries = 0; tries < max_tries(shape); ++tries) {
    const AnyGrid grid = dig_for_singles(random_solution(shape, random), clues, random);
    if (count_givens(grid) == clues) return with_count(grid, 1);
  }
  throw InputError(fmt::format("found no easy puzzle with {} clues; ask for more", clues));
}

Generated random_givens(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  AnyGrid grid = random_solution(chosen_shape(settings), random);
  keep_random_givens(grid, chosen_givens(settings, grid.shape), random);
  return {grid.instance(), Bounds::at_least(1)};
}

Generated unique(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  const Shape shape = chosen_shape(settings);
  return with_count(random_unique(shape, chosen_givens(settings, shape), random).givens, 1);
}

Generated minimal(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  return with_count(random_minimal(chosen_minimal_shape(settings), random).givens, 1);
}

// The fewest guesses that the oracle needs over several isomorphs, so that an unlucky order of
// cells does not pass for difficulty. Stops early once that is below `floor`.
uint64_t difficulty(const AnyGrid& grid, uint64_t floor, Random& random) {
  constexpr int isomorphs = 4;
  uint64_t fewest = Bounds::unbounded;
  for (int turn = 0; turn < isomorphs && fewest >= floor; ++turn) {
    fewest = std::min(fewest, search(random_isomorph(grid, random), {.limit = 2}).guesses);
  }
  return fewest;
}

// Climbs from neighbour to neighbour. The bar sinks with each refusal, to get off a local peak.
Generated hard(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  constexpr double sinking = 0.99;
  const uint64_t wanted = settings.whole("guesses");
  const Shape shape = chosen_minimal_shape(settings);
  Proper puzzle = random_minimal(shape, random);
  double bar = 0;
  for (int tries = 0; tries < std::max(max_tries(shape), 10'000); ++tries) {
    const Proper next = random_neighbour(puzzle, random);
    bar *= sinking;
    if (next.givens == puzzle.givens) continue;
    const auto floor = static_cast<uint64_t>(bar);
    const uint64_t guesses = difficulty(next.givens, floor, random);
    if (guesses >= wanted) return with_count(next.givens, 1);
    if (guesses < floor) continue;
    puzzle = next;
    bar = static_cast<double>(guesses);
  }
  throw InputError(fmt::format("found no puzzle that needs {} guesses; ask for fewer", wanted));
}

Generated multi_solution(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  AnyGrid grid = random_minimal(chosen_minimal_shape(settings), random).givens;
  keep_random_givens(grid, count_givens(grid) - settings.whole("missing"), random);
  return with_oracle_count(grid);
}

// The stray given rules out the only solution. Singles alone do not show it, except in a 4x4 grid,
// where they show everything.
Generated unsolvable(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  const Shape shape = chosen_shape(settings);
  const int tries_per_puzzle = shape.side() <= max_minimal_side ? 20 : 1000;
  while (true) {
    const Proper puzzle = shape.side() <= max_minimal_side ? random_minimal(shape, random)
                                                           : random_unique(shape, 0, random);
    for (int tries = 0; tries < tries_per_puzzle; ++tries) {
      AnyGrid grid = puzzle.givens;
      if (add_stray_given(grid, puzzle.solution, random) &&
          (shape.side() == min_side || survives_singles(grid))) {
        return with_count(grid, 0);
      }
    }
  }
}

Generated small(Random& random, const FamilySettings& settings, uint64_t index) {
  const Shape shape = chosen_shape(settings);
  const AnyGrid solution = random_solution(shape, random);
  // Plain backtracking needs a wider margin in a larger grid.
  const int least_extra = scaled_from_classic(shape.side() <= side ? 2 : 10, shape);
  AnyGrid grid = solution;
  keep_random_givens(
      grid, easy_clues(shape) + random.between(least_extra, scaled_from_classic(14, shape)),
      random);
  if (index % 3 == 2) add_stray_given(grid, solution, random);
  return with_oracle_count(grid);
}

Generated edge(Random& random, const FamilySettings& settings, uint64_t index) {
  return with_oracle_count(edge_grid(chosen_shape(settings), random, index));
}

double usual_clues(const FamilySettings& settings) {
  return easy_clues(default_shape(settings.whole("size")).value_or(classic_shape));
}

double usual_size(const FamilySettings& settings) {
  const int box_cells = settings.whole("box-height") * settings.whole("box-width");
  return box_cells > 0 ? box_cells : side;
}

std::vector<FamilyOption> with_shape(std::vector<FamilyOption> options) {
  constexpr auto whole = FamilyOption::Type::whole;
  constexpr bool tacit = true;
  constexpr int longest = max_side / 2;
  options.insert(
      options.end(),
      {{"size", "the number of rows", whole, side, min_side, max_side, tacit, usual_size},
       {"box-height", "the rows of a box; 0 to suit the size", whole, 0, 0, longest, tacit},
       {"box-width", "the columns of a box; 0 to suit the size", whole, 0, 0, longest, tacit}});
  return options;
}

}  // namespace

const std::vector<Family>& all_families() {
  constexpr auto whole = FamilyOption::Type::whole;
  constexpr auto real = FamilyOption::Type::real;
  static const std::vector<Family> families{
      {"easy", "one solution, which singles alone find",
       with_shape({{"clues", "the number of givens", whole, 36, min_side, max_side * max_side,
                    false, usual_clues}}),
       easy},
      {"random", "a share of a random solved grid, with one solution or many",
       with_shape({{"givens", "the percentage of cells that are given", real, 45, 0, 100}}),
       random_givens},
      {"unique", "one solution, and as few givens as a short search can prove that with",
       with_shape({{"givens", "the percentage of cells that are given", real, 0, 0, 100}}), unique},
      {"minimal", "one solution, and no given to spare", with_shape({}), minimal},
      {"hard", "minimal puzzles that need a real search",
       with_shape({{"guesses", "the fewest guesses that the oracle may need", whole, 8, 1, 30}}),
       hard},
      {"multi-solution", "minimal puzzles with givens taken away",
       with_shape({{"missing", "how many givens to take away", whole, 1, 1, 17}}), multi_solution},
      {"unsolvable", "no solution, though singles alone find no contradiction", with_shape({}),
       unsolvable},
      {"small", "many givens, with no, one or several solutions", with_shape({}), small},
      {"edge", "empty, full, clashing, mutated, sparse and contradictory grids", with_shape({}),
       edge},
  };
  return families;
}

}  // namespace puzzlebench::sudoku

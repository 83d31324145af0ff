#include "core/puzzles/sudoku/referee/families.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr int max_tries = 100'000;

// How far the oracle counts where the construction does not give the number.
constexpr uint64_t count_limit = 100;

Generated with_count(const Grid& grid, uint64_t count) {
  return {std::string(text_of(grid)), Bounds::exactly(count)};
}

Generated with_oracle_count(const Grid& grid) {
  const Findings findings = search(Candidates(grid), count_limit);
  return {std::string(text_of(grid)), findings.settled
                                          ? Bounds::of_count(findings.count, count_limit)
                                          : Bounds::at_least(findings.count)};
}

Generated easy(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  const int clues = settings.whole("clues");
  for (int tries = 0; tries < max_tries; ++tries) {
    const Grid grid = dig_for_singles(random_solution(random), clues, random);
    if (count_givens(grid) == clues) return with_count(grid, 1);
  }
  throw InputError(fmt::format("found no easy puzzle with {} clues; ask for more", clues));
}

Generated minimal(Random& random, const FamilySettings& /*settings*/, uint64_t /*index*/) {
  return with_count(random_minimal(random).givens, 1);
}

// The fewest guesses that the oracle needs over several isomorphs, so that an unlucky order of
// cells does not pass for difficulty. Stops early once that is below `floor`.
uint64_t difficulty(const Grid& grid, uint64_t floor, Random& random) {
  constexpr int isomorphs = 4;
  uint64_t fewest = Bounds::unbounded;
  for (int turn = 0; turn < isomorphs && fewest >= floor; ++turn) {
    fewest = std::min(fewest, search(Candidates(random_isomorph(grid, random)), 2).guesses);
  }
  return fewest;
}

// Climbs from neighbour to neighbour. The bar sinks with each refusal, to get off a local peak.
Generated hard(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  constexpr double sinking = 0.99;
  const uint64_t wanted = settings.whole("guesses");
  Proper puzzle = random_minimal(random);
  double bar = 0;
  for (int tries = 0; tries < max_tries; ++tries) {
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
  Grid grid = random_minimal(random).givens;
  keep_random_givens(grid, count_givens(grid) - settings.whole("missing"), random);
  return with_oracle_count(grid);
}

// The stray given rules out the only solution. Singles alone do not show it.
Generated unsolvable(Random& random, const FamilySettings& /*settings*/, uint64_t /*index*/) {
  constexpr int tries_per_puzzle = 20;
  while (true) {
    const Proper puzzle = random_minimal(random);
    for (int tries = 0; tries < tries_per_puzzle; ++tries) {
      Grid grid = puzzle.givens;
      if (add_stray_given(grid, puzzle.solution, random) && Candidates(grid).propagate()) {
        return with_count(grid, 0);
      }
    }
  }
}

Generated small(Random& random, const FamilySettings& /*settings*/, uint64_t index) {
  const Grid solution = random_solution(random);
  Grid grid = solution;
  keep_random_givens(grid, random.between(38, 50), random);
  if (index % 3 == 2) add_stray_given(grid, solution, random);
  return with_oracle_count(grid);
}

Grid with_changed_cell(Grid grid, Random& random) {
  char& cell = grid[random.below(cell_count)];
  const char old = cell;
  while (cell == old) cell = static_cast<char>('0' + random.between(1, side));
  return grid;
}

Grid with_givens_kept(Grid grid, int kept, Random& random) {
  keep_random_givens(grid, kept, random);
  return grid;
}

Grid with_blanked(Grid grid, std::string_view digits) {
  for (const char digit : digits) std::replace(grid.begin(), grid.end(), digit, blank);
  return grid;
}

// Givens that do not clash, with no solution in mind.
Grid scattered(int givens, Random& random) {
  Grid grid = empty_grid();
  while (givens-- > 0) add_stray_given(grid, empty_grid(), random);
  return grid;
}

// A few givens with no solution, which trap a search that guesses far from the cause.
Grid sparse_contradiction(Random& random) {
  constexpr std::array<std::string_view, 6> top_rows{
      // Two equal givens in a row, and in a box.
      "1.......1",
      "1........"
      ".1.......",
      // A cell with no digit.
      ".23456789"
      "........."
      "........."
      "1........",
      // A digit with no place in the first box.
      "234......"
      "...1....."
      "......1..",
      // Three digits for two cells of the first box.
      "4........"
      "...123..."
      "......123",
      // Four cells of the first row for three digits.
      "......789"
      "456......"
      "........."
      "...4....."
      "...5....."
      "...6.....",
  };
  Grid grid = empty_grid();
  top_rows[random.below(top_rows.size())].copy(grid.data(), grid.size());
  for (int extra = random.between(0, 6); extra > 0; --extra) {
    add_stray_given(grid, empty_grid(), random);
  }
  return random_isomorph(grid, random);
}

Grid edge_grid(Random& random, uint64_t index) {
  constexpr uint64_t kinds = 10;
  if (index == 0) return empty_grid();
  const Grid solution = random_solution(random);
  switch (index % kinds) {
    case 1:
      return solution;
    case 2:
      return with_changed_cell(solution, random);
    case 3:
      return with_givens_kept(solution, random.between(77, 80), random);
    case 4:
      return with_givens_kept(with_changed_cell(solution, random), random.between(60, 80), random);
    case 5:
      return random_isomorph(with_blanked(solution, random.chance(0.5) ? "12" : "123"), random);
    case 6:
      return with_changed_cell(random_minimal(random).givens, random);
    case 7:
      return scattered(random.between(12, 30), random);
    case 8:
      return sparse_contradiction(random);
    case 9:
      return with_givens_kept(solution, random.between(1, 16), random);
    default: {
      Grid same;
      same.fill(solution[0]);
      return with_givens_kept(same, random.between(1, cell_count), random);
    }
  }
}

Generated edge(Random& random, const FamilySettings& /*settings*/, uint64_t index) {
  return with_oracle_count(edge_grid(random, index));
}

}  // namespace

const std::vector<Family>& all_families() {
  constexpr auto whole = FamilyOption::Type::whole;
  static const std::vector<Family> families{
      {"easy",
       "one solution, which singles alone find",
       {{"clues", "the number of givens", whole, 36, 24, cell_count}},
       easy},
      {"minimal", "one solution, and no given to spare", {}, minimal},
      {"hard",
       "minimal puzzles that need a real search",
       {{"guesses", "the fewest guesses that the oracle may need", whole, 8, 1, 30}},
       hard},
      {"multi-solution",
       "minimal puzzles with givens taken away",
       {{"missing", "how many givens to take away", whole, 1, 1, 17}},
       multi_solution},
      {"unsolvable", "no solution, though singles alone find no contradiction", {}, unsolvable},
      {"small", "38 to 51 givens, with no, one or several solutions", {}, small},
      {"edge", "empty, full, clashing, mutated, sparse and contradictory grids", {}, edge},
  };
  return families;
}

}  // namespace puzzlebench::sudoku

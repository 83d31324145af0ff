#include "core/puzzles/sudoku/referee/construction.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr uint64_t any_guesses = std::numeric_limits<uint64_t>::max();

std::vector<int> cells_in_random_order(Shape shape, Random& random) {
  std::vector<int> cells(shape.cell_count());
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  return cells;
}

// Whether it is proved that every solution has this digit in this blank cell.
template <class Node>
bool is_forced_in(Node otherwise, int cell, int digit, uint64_t max_guesses) {
  otherwise.forbid(cell, digit);
  const Findings findings = search(std::move(otherwise), {.limit = 1, .max_guesses = max_guesses});
  return findings.settled && findings.count == 0;
}

bool is_forced(const AnyGrid& givens, int cell, int digit, uint64_t max_guesses) {
  return with_candidates(
      givens, [&](auto node) { return is_forced_in(std::move(node), cell, digit, max_guesses); });
}

// A bit for each digit that the givens in the blank cell's own units leave it.
uint64_t digits_that_fit(const AnyGrid& givens, int cell) {
  const Shape shape = givens.shape;
  const int n = shape.side();
  uint64_t seen = 0;
  // A blank lands on bit 63, which is no digit's.
  const auto look = [&](int at) { seen |= uint64_t{1} << (digit_of(givens.cells[at]) & 63); };
  const int row = shape.row_of(cell), column = shape.column_of(cell);
  for (int i = 0; i < n; ++i) look(row * n + i), look(i * n + column);
  const int corner = cell - row % shape.box_height * n - column % shape.box_width;
  for (int down = 0; down < shape.box_height; ++down) {
    for (int across = 0; across < shape.box_width; ++across) look(corner + down * n + across);
  }
  return ~seen & ((uint64_t{1} << n) - 1);
}

bool is_naked_single(const AnyGrid& givens, int cell) {
  return std::has_single_bit(digits_that_fit(givens, cell));
}

// Blanks each given in random order, and puts it back unless can_spare(cell, digit). One pass
// suffices: a given that is needed stays needed when others go.
template <class CanSpare>
void dig(AnyGrid& givens, int kept, Random& random, CanSpare can_spare) {
  int left = count_givens(givens);
  for (const int cell : cells_in_random_order(givens.shape, random)) {
    if (left <= kept) break;
    const char given = std::exchange(givens.cells[cell], blank);
    if (given == blank) continue;
    if (can_spare(cell, digit_of(given))) {
      --left;
    } else {
      givens.cells[cell] = given;
    }
  }
}

void dig_while_unique(AnyGrid& givens, int kept, uint64_t max_guesses, Random& random) {
  dig(givens, kept, random, [&](int cell, int digit) {
    return is_naked_single(givens, cell) || is_forced(givens, cell, digit, max_guesses);
  });
}

// Whether the cell lies on a closed chain of blanks that hold two digits in the solution. Swapping
// the digits along it gives another solution. This spares the search for most givens that must
// stay.
bool is_on_swappable_chain(const DigitCells& solution, CellSet given, int cell, int digit) {
  for (int other = 0; other < side; ++other) {
    if (other == digit) continue;
    const CellSet both = solution[digit] | solution[other];
    CellSet chain = 0;
    CellSet newest = only(cell);
    while (newest != 0 && (newest & given) == 0) {
      chain |= newest;
      newest = peers_of(newest) & both & ~chain;
    }
    if (newest == 0) return true;
  }
  return false;
}

// is_naked_single() for 9x9. Most early removals are so plain.
bool sees_all_other_digits(const DigitCells& givens, int cell) {
  int seen = 0;
  for (const CellSet cells : givens) seen += (cells & peers[cell]) != 0 ? 1 : 0;
  return seen == side - 1;
}

void minimise(Proper& puzzle, Random& random) {
  assert(puzzle.givens.shape.side() <= max_minimal_side);
  if (!puzzle.givens.is_classic()) return dig_while_unique(puzzle.givens, 0, any_guesses, random);
  const DigitCells solution = cells_by_digit(grid_of(puzzle.solution.cells));
  DigitCells givens = cells_by_digit(grid_of(puzzle.givens.cells));
  CellSet given = std::reduce(givens.begin(), givens.end());
  dig(puzzle.givens, 0, random, [&](int cell, int digit) {
    givens[digit] ^= only(cell);
    const bool is_spare = sees_all_other_digits(givens, cell) ||
                          (!is_on_swappable_chain(solution, given ^ only(cell), cell, digit) &&
                           is_forced_in(Candidates(givens), cell, digit, any_guesses));
    (is_spare ? given : givens[digit]) ^= only(cell);
    return is_spare;
  });
}

// Two lines of one band or stack hold the same digits, so they fall into cycles, and may exchange
// any of them. Cells that follow each other in a line lie `step` apart.
void exchange_random_cycles(char* first, char* second, int step, int length, Random& random) {
  std::array<int, max_side> place_in_first;
  for (int place = 0; place < length; ++place)
    place_in_first[digit_of(first[place * step])] = place;
  uint64_t visited = 0;
  for (int start = 0; start < length; ++start) {
    const bool exchanges = random.below(2) == 1;
    for (int place = start; (visited >> place & 1) == 0;) {
      visited |= uint64_t{1} << place;
      const int next = place_in_first[digit_of(second[place * step])];
      if (exchanges) std::swap(first[place * step], second[place * step]);
      place = next;
    }
  }
}

// A random walk among solved grids. Unlike an isomorph, it changes the grid's structure.
void mix(AnyGrid& solution, Random& random) {
  constexpr int rounds = 16;
  const int n = solution.shape.side();
  const auto mix_lines = [&](int thickness, int stride, int step) {
    for (int turn = 0; turn < 2 * n; ++turn) {
      const int group = turn / 2 / thickness * thickness;
      const int first = random.between(0, thickness - 1);
      const int second = (first + random.between(1, thickness - 1)) % thickness;
      exchange_random_cycles(&solution.cells[(group + first) * stride],
                             &solution.cells[(group + second) * stride], step, n, random);
    }
  };
  for (int round = 0; round < rounds; ++round) {
    solution = random_isomorph(solution, random);
    mix_lines(solution.shape.box_height, n, 1);
    mix_lines(solution.shape.box_width, 1, n);
  }
}

}  // namespace

AnyGrid patterned_solution(Shape shape) {
  AnyGrid grid(shape);
  for (int cell = 0; cell < shape.cell_count(); ++cell) {
    const int row = shape.row_of(cell);
    const int shift = row % shape.box_height * shape.box_width + row / shape.box_height;
    grid.cells[cell] = symbol_of((shape.column_of(cell) + shift) % shape.side());
  }
  return grid;
}

// A search fills a 9x9 grid at once, but may get lost in a large one.
AnyGrid random_solution(Shape shape, Random& random) {
  if (shape != classic_shape) {
    AnyGrid solution = patterned_solution(shape);
    mix(solution, random);
    return solution;
  }
  AnyGrid grid(shape);
  while (search(grid, {.limit = 1, .random = &random, .first_solution = &grid}).count == 0) {
  }
  return grid;
}

void keep_random_givens(AnyGrid& grid, int kept, Random& random) {
  for (const int cell : cells_in_random_order(grid.shape, random)) {
    if (grid.cells[cell] != blank && kept-- <= 0) grid.cells[cell] = blank;
  }
}

bool survives_singles(const AnyGrid& grid) {
  return with_candidates(grid, [](auto node) { return node.propagate(); });
}

AnyGrid dig_for_singles(const AnyGrid& solution, int kept, Random& random) {
  AnyGrid givens = solution;
  dig(givens, kept, random, [&](int cell, int /*digit*/) {
    return is_naked_single(givens, cell) ||
           with_candidates(givens, [](auto node) { return node.propagate() && node.is_solved(); });
  });
  return givens;
}

Proper random_unique(Shape shape, int kept, Random& random) {
  // The proofs number as many as the cells, and so does the cost of a guess. This keeps a puzzle of
  // any size to about a second.
  const uint64_t max_guesses = 200'000'000 / shape.cell_count() / shape.cell_count();
  const AnyGrid solution = random_solution(shape, random);
  Proper puzzle{solution, solution};
  dig_while_unique(puzzle.givens, kept, max_guesses, random);
  return puzzle;
}

Proper random_minimal(Shape shape, Random& random) {
  const AnyGrid solution = random_solution(shape, random);
  Proper puzzle{solution, solution};
  minimise(puzzle, random);
  return puzzle;
}

Proper random_neighbour(const Proper& puzzle, Random& random) {
  Proper next = puzzle;
  keep_random_givens(next.givens, count_givens(next.givens) - 1, random);
  const Quest any_solution{.limit = 1, .random = &random, .first_solution = &next.solution};
  if (search(next.givens, any_solution).count == 0) return puzzle;
  for (const int cell : cells_in_random_order(next.givens.shape, random)) {
    if (next.givens.cells[cell] != blank ||
        is_forced(next.givens, cell, digit_of(next.solution.cells[cell]), any_guesses)) {
      continue;
    }
    next.givens.cells[cell] = next.solution.cells[cell];
    const Findings now = search(next.givens, {.limit = 2});
    if (now.settled && now.count == 1) break;
  }
  minimise(next, random);
  return next;
}

bool add_stray_given(AnyGrid& grid, const AnyGrid& avoided, Random& random) {
  const int n = grid.shape.side();
  for (const int cell : cells_in_random_order(grid.shape, random)) {
    if (grid.cells[cell] != blank) continue;
    const uint64_t allowed = digits_that_fit(grid, cell);
    const int first = random.between(0, n - 1);
    for (int turn = 0; turn < n; ++turn) {
      const int digit = (first + turn) % n;
      if ((allowed >> digit & 1) != 0 && symbol_of(digit) != avoided.cells[cell]) {
        grid.cells[cell] = symbol_of(digit);
        return true;
      }
    }
  }
  return false;
}

}  // namespace puzzlebench::sudoku

#include "core/puzzles/sudoku/referee/construction.hpp"

#include <algorithm>
#include <numeric>

#include "core/puzzles/sudoku/referee/oracle.hpp"

namespace puzzlebench::sudoku {
namespace {

// Whether it is proved that every solution has this digit in this blank cell.
bool is_forced(const DigitCells& givens, int cell, int digit) {
  Candidates otherwise(givens);
  otherwise.forbid(cell, digit);
  const Findings findings = search(otherwise, 1);
  return findings.settled && findings.count == 0;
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

// Whether the givens in the cell's own units leave it one digit. Most early removals are so plain.
bool sees_all_other_digits(const DigitCells& givens, int cell) {
  int seen = 0;
  for (const CellSet cells : givens) seen += (cells & peers[cell]) != 0 ? 1 : 0;
  return seen == side - 1;
}

// One pass suffices: a given that is needed stays needed when others go.
void minimise(Proper& puzzle, Random& random) {
  const DigitCells solution = cells_by_digit(puzzle.solution);
  DigitCells givens = cells_by_digit(puzzle.givens);
  CellSet given = std::reduce(givens.begin(), givens.end());
  for (const int cell : cells_in_random_order(random)) {
    if (puzzle.givens[cell] == blank) continue;
    const int digit = puzzle.givens[cell] - '1';
    givens[digit] ^= only(cell);
    if (sees_all_other_digits(givens, cell) ||
        (!is_on_swappable_chain(solution, given ^ only(cell), cell, digit) &&
         is_forced(givens, cell, digit))) {
      given ^= only(cell);
      puzzle.givens[cell] = blank;
    } else {
      givens[digit] ^= only(cell);
    }
  }
}

}  // namespace

Grid empty_grid() {
  Grid grid;
  grid.fill(blank);
  return grid;
}

Grid random_solution(Random& random) {
  while (true) {
    const Findings findings = search(Candidates(empty_grid()), 1, &random);
    if (findings.first_solution) return findings.first_solution->grid();
  }
}

std::array<int, cell_count> cells_in_random_order(Random& random) {
  std::array<int, cell_count> cells{};
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  return cells;
}

int count_givens(const Grid& grid) {
  return cell_count - static_cast<int>(std::count(grid.begin(), grid.end(), blank));
}

void keep_random_givens(Grid& grid, int kept, Random& random) {
  for (const int cell : cells_in_random_order(random)) {
    if (grid[cell] != blank && kept-- <= 0) grid[cell] = blank;
  }
}

Grid dig_for_singles(const Grid& solution, int kept, Random& random) {
  Grid givens = solution;
  int left = cell_count;
  for (const int cell : cells_in_random_order(random)) {
    if (left == kept) break;
    givens[cell] = blank;
    Candidates candidates(givens);
    if (candidates.propagate() && candidates.open() == 0) {
      --left;
    } else {
      givens[cell] = solution[cell];
    }
  }
  return givens;
}

Proper random_minimal(Random& random) {
  const Grid solution = random_solution(random);
  Proper puzzle{solution, solution};
  minimise(puzzle, random);
  return puzzle;
}

Proper random_neighbour(const Proper& puzzle, Random& random) {
  Proper next = puzzle;
  keep_random_givens(next.givens, count_givens(next.givens) - 1, random);
  const Findings findings = search(Candidates(next.givens), 1, &random);
  if (!findings.first_solution) return puzzle;
  next.solution = findings.first_solution->grid();
  for (const int cell : cells_in_random_order(random)) {
    if (next.givens[cell] != blank ||
        is_forced(cells_by_digit(next.givens), cell, next.solution[cell] - '1')) {
      continue;
    }
    next.givens[cell] = next.solution[cell];
    const Findings now = search(Candidates(next.givens), 2);
    if (now.settled && now.count == 1) break;
  }
  minimise(next, random);
  return next;
}

bool add_stray_given(Grid& grid, const Grid& avoided, Random& random) {
  const Candidates candidates(grid);
  for (const int cell : cells_in_random_order(random)) {
    if (grid[cell] != blank) continue;
    const int first = random.between(0, side - 1);
    for (int turn = 0; turn < side; ++turn) {
      const int digit = (first + turn) % side;
      if (candidates.allows(cell, digit) && '1' + digit != avoided[cell]) {
        grid[cell] = static_cast<char>('1' + digit);
        return true;
      }
    }
  }
  return false;
}

}  // namespace puzzlebench::sudoku

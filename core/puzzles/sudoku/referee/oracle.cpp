// Depth-first search over Candidates. A guess splits a node in two, "this cell holds this digit"
// and "it does not", so every solution is met exactly once, whichever cell is chosen.
//
// A sparse grid can hide a small contradiction behind any number of irrelevant guesses. So a cell
// is blamed whenever a guess in it fails, and a search that has failed often turns to the cells
// with most blame. The worst case is still exponential, which the budget of guesses cuts off.
#include "core/puzzles/sudoku/referee/oracle.hpp"

#include <array>

namespace puzzlebench::sudoku {
namespace {

// About a tenth of a second: a guess takes 0.3 us while counting the empty grid's solutions.
constexpr uint64_t max_guesses = 300'000;

constexpr uint64_t failures_before_blame = 16;

using Blame = std::array<uint32_t, cell_count>;

int most_blamed_cell(const Candidates& node, const Blame& blame) {
  int best = first_cell(node.open_with_fewest_digits());
  for (CellSet left = node.open(); left != 0; left &= left - 1) {
    const int cell = first_cell(left);
    if (blame[cell] > blame[best]) best = cell;
  }
  return best;
}

int choose_digit(const Candidates& node, int cell, Random* random) {
  int digit = 0;
  if (random == nullptr) {
    while (!node.allows(cell, digit)) ++digit;
  } else {
    do {
      digit = static_cast<int>(random->below(side));
    } while (!node.allows(cell, digit));
  }
  return digit;
}

}  // namespace

Findings search(const Candidates& start, uint64_t limit, Random* random) {
  struct Branch {
    Candidates node;
    int guessed_cell;
  };
  Findings findings;
  Blame blame{};
  uint64_t failures = 0;
  std::array<Branch, cell_count> untried;  // Each guess that is pending has filled a cell.
  int depth = 0;
  Branch branch{start, 0};
  while (findings.count < limit) {
    auto& [node, cell] = branch;
    if (!node.propagate()) {
      ++blame[cell];
      ++failures;
    } else if (node.open() == 0) {
      if (findings.count++ == 0) findings.first_solution = node;
      failures = 0;
    } else {
      findings.settled = ++findings.guesses <= max_guesses;
      if (!findings.settled) break;
      cell = failures < failures_before_blame ? first_cell(node.open_with_fewest_digits())
                                              : most_blamed_cell(node, blame);
      const int digit = choose_digit(node, cell, random);
      untried[depth] = branch;
      untried[depth++].node.forbid(cell, digit);
      node.require(cell, digit);
      continue;
    }
    if (depth == 0) break;
    branch = untried[--depth];
  }
  return findings;
}

}  // namespace puzzlebench::sudoku

// Depth-first search over Candidates. A guess splits a node in two, "this cell holds this digit"
// and "it does not", so every solution is met exactly once, whichever cell is chosen.
//
// A sparse grid can hide a small contradiction behind any number of irrelevant guesses. So a search
// that keeps failing turns to the cells where guesses have most often failed at once. The worst
// case is still exponential, which the budget of guesses cuts off.
#include "core/puzzles/sudoku/referee/oracle.hpp"

#include <array>

namespace puzzlebench::sudoku {
namespace {

// About a tenth of a second: a guess takes 0.3 us while counting the empty grid's solutions.
constexpr uint64_t max_guesses = 300'000;

// Failures in a row. Random minimal puzzles take 2 guesses on average, and seldom 50.
constexpr uint64_t patience = 128;

// What became of the branches at each cell. An untried cell has the best rate, so each gets a turn.
class FailureRates {
 public:
  void note(int cell, bool failed) {
    ++tries_[cell];
    failures_[cell] += failed ? 1 : 0;
  }

  int most_failing(CellSet cells, int favourite) const {
    int best = favourite;
    for (; cells != 0; cells &= cells - 1) {
      if (rate(first_cell(cells)) > rate(best)) best = first_cell(cells);
    }
    return best;
  }

 private:
  double rate(int cell) const { return (failures_[cell] + 1.0) / (tries_[cell] + 1.0); }

  std::array<uint32_t, cell_count> tries_{}, failures_{};
};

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
  std::optional<FailureRates> rates;
  uint64_t failures_in_a_row = 0;
  std::array<Branch, cell_count> untried;  // Each guess that is pending has filled a cell.
  int depth = 0;
  Branch branch{start, 0};
  while (findings.count < limit) {
    auto& [node, cell] = branch;
    const bool failed = !node.propagate();
    if (rates) rates->note(cell, failed);
    if (failed) {
      if (++failures_in_a_row == patience) rates.emplace();
    } else if (node.open() == 0) {
      if (findings.count++ == 0) findings.first_solution = node;
      failures_in_a_row = 0;
      rates.reset();
    } else {
      findings.settled = ++findings.guesses <= max_guesses;
      if (!findings.settled) break;
      cell = first_cell(node.open_with_fewest_digits());
      if (rates) cell = rates->most_failing(node.open(), cell);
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

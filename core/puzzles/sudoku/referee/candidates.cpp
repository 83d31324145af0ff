#include "core/puzzles/sudoku/referee/candidates.hpp"

namespace puzzlebench::sudoku {
namespace {

// The bits that are set in at least one, and in at least two, of several sets.
struct Tally {
  CellSet once = 0, twice = 0;

  void add(Tally other) {
    twice |= other.twice | (once & other.once);
    once |= other.once;
  }

  // Bit i of the result tallies bits i, i + step and i + 2 * step.
  Tally folded(int step) const {
    Tally sum = *this;
    sum.add({once >> step, twice >> step});
    sum.add({once >> 2 * step, twice >> 2 * step});
    return sum;
  }
};

// The nine cells at i * near + j * far, for i and j from 0 to 2.
constexpr CellSet lattice(int near, int far) {
  return (1 + only(near) + only(2 * near)) * (1 + only(far) + only(2 * far));
}

// The units of one kind are copies of a lattice, and their first cells are another. So two folds
// tally all nine units at once, and a product spreads the result back over their cells. Adds to
// `singles` each place that is alone in its unit; false if a unit has no place at all.
template <int Near, int Far, int OriginNear, int OriginFar>
bool find_lone_places(CellSet places, CellSet& singles) {
  constexpr CellSet shape = lattice(Near, Far);
  constexpr CellSet origins = lattice(OriginNear, OriginFar);
  const Tally tally = Tally{places}.folded(Near).folded(Far);
  singles |= places & ((origins & ~tally.twice) * shape);
  return (origins & ~tally.once) == 0;
}

bool find_hidden_singles(CellSet places, CellSet& singles) {
  return find_lone_places<1, 3, 9, 27>(places, singles) &&  // Rows.
         find_lone_places<9, 27, 1, 3>(places, singles) &&  // Columns.
         find_lone_places<1, 9, 3, 27>(places, singles);    // Boxes.
}

}  // namespace

// A given that clashes is left with no digit, which propagate() finds.
Candidates::Candidates(const DigitCells& givens) : open_(all_cells) {
  for (const CellSet cells : givens) open_ &= ~cells;
  for (int digit = 0; digit < side; ++digit) {
    places_[digit] = (open_ | givens[digit]) & ~peers_of(givens[digit]);
  }
}

void Candidates::require(int cell, int digit) {
  const CellSet kept = places_[digit];
  for (CellSet& places : places_) places &= ~only(cell);
  places_[digit] = kept;
}

bool Candidates::propagate() {
  while (place_naked_singles()) {
    if (open_ == 0) return true;
    CellSet found = 0;
    for (CellSet& places : places_) {
      CellSet singles = 0;
      if (!find_hidden_singles(places, singles)) return false;
      singles &= open_;
      if (singles == 0) continue;
      const CellSet kept = places;
      for (CellSet& other : places_) other &= ~singles;
      places = kept;
      found |= singles;
    }
    if (found == 0) return true;
  }
  return false;
}

// Two equal singles in a unit erase each other, and the next pass finds their cells empty.
bool Candidates::place_naked_singles() {
  while (true) {
    Tally digits;
    for (const CellSet places : places_) digits.add({places});
    if (digits.once != all_cells) return false;
    const CellSet singles = open_ & ~digits.twice;
    if (singles == 0) return true;
    open_ &= ~singles;
    for (CellSet& places : places_) places &= ~peers_of(places & singles);
  }
}

CellSet Candidates::open_with_fewest_digits() const {
  Tally digits;
  CellSet thrice = 0;
  for (const CellSet places : places_) {
    thrice |= digits.twice & places;
    digits.add({places});
  }
  if ((open_ & ~thrice) != 0) return open_ & ~thrice;

  // Seldom is there no cell with two. more_than[n] holds the cells with more than n digits.
  std::array<CellSet, side + 1> more_than{};
  for (const CellSet places : places_) {
    for (int n = side - 1; n > 0; --n) more_than[n] |= more_than[n - 1] & places;
    more_than[0] |= places;
  }
  int fewest = 3;
  while (fewest < side && (open_ & ~more_than[fewest]) == 0) ++fewest;
  return open_ & ~more_than[fewest];
}

Grid Candidates::grid() const {
  Grid grid;
  grid.fill(blank);
  for (int digit = 0; digit < side; ++digit) {
    for (CellSet left = places_[digit] & ~open_; left != 0; left &= left - 1) {
      grid[first_cell(left)] = static_cast<char>('1' + digit);
    }
  }
  return grid;
}

}  // namespace puzzlebench::sudoku

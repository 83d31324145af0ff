#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzles/sudoku/referee/any_grid.hpp"
#include "core/puzzles/sudoku/referee/candidates.hpp"

namespace puzzlebench::sudoku {

// Candidates for a grid of any shape, with the same two deductions. A large grid is too costly to
// copy at each guess, so this one keeps a trail of what it has removed, and can put that back.
//
// A rule wants exactly one of its candidates: there is one for each cell, and one for each digit of
// each unit.
class AnyCandidates {
 public:
  struct Candidate {
    uint16_t cell, digit;
  };

  explicit AnyCandidates(const AnyGrid& givens);

  Shape shape() const { return shape_; }
  int digits_left(int cell) const { return digits_left_[cell]; }
  bool allows(int cell, int digit) const { return (options_[cell] >> digit & 1) != 0; }
  void forbid(int cell, int digit);
  void require(int cell, int digit);

  // Places singles until none is left. False proves that there is no solution.
  bool propagate();

  // These may be called only after propagate() has succeeded.
  bool is_solved() const { return candidate_count_ == trail_.size() + digits_left_.size(); }
  std::string cells() const;

  // All that was removed, oldest first.
  std::span<const Candidate> trail() const { return trail_; }
  // Returns to a time when propagate() had just succeeded, and the trail was so long.
  void undo(size_t trail_size);

 private:
  // A rule, and a candidate's bit among its options.
  struct Membership {
    int rule, option;
  };
  struct Position {
    uint8_t row, column, box, place;
  };

  std::array<Membership, 4> memberships(Candidate candidate) const;
  Candidate candidate_of(int rule, int option) const;
  void add(Candidate candidate);
  void remove(Candidate candidate);

  Shape shape_;
  std::vector<Position> positions_;   // By cell.
  std::vector<uint16_t> unit_cells_;  // By unit, then place.
  // By rule. The cells come first, and then each unit has one for each digit.
  std::vector<uint64_t> options_;
  std::vector<uint8_t> digits_left_;
  size_t candidate_count_ = 0;  // At the start.
  std::vector<Candidate> trail_;
  std::vector<int> short_rules_;  // Those with one option or none, still to be acted on.
};

// Calls `use` with the grid's candidates, of the type that is quickest for its shape.
template <class Use>
auto with_candidates(const AnyGrid& grid, Use use) {
  return grid.is_classic() ? use(Candidates(grid_of(grid.cells))) : use(AnyCandidates(grid));
}

}  // namespace puzzlebench::sudoku

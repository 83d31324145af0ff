// Propagation and depth-first search for grids of any shape, in ordinary registers.
//
// A word holds the columns in which one digit can still go in one row, so the words of a digit are
// a picture of the grid. A digit whose picture has changed is put through hidden singles and locked
// candidates; a row whose words have changed, through naked singles.
//
// Guesses go to a cell with few digits that recent failures have settled. Until the first solution
// the search restarts, each time later, because an early mistake in a large grid is costly to undo.
//
// Invariant: the branches that are pending share no solution, and hold all that are not visited.
// The worst case is exponential.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/sdk/strategy.hpp"

namespace puzzlebench::sudoku::bitmask {

class AnySize {
 public:
  void solve(sdk::Job& job);

 private:
  struct Change {
    uint64_t* word;
    uint64_t before;
  };
  struct Branch {
    size_t changes_before;
    int row, column, digit;
  };

  uint64_t* places_of(int digit) { return &places_[digit * side_]; }

  void load(std::string_view instance);
  void keep(int digit, int row, uint64_t columns);
  void claim_cells(int digit, int row, uint64_t columns);
  bool propagate();
  bool settle_digit(int digit);
  bool settle_band(int digit, int top);
  bool settle_stacks(int digit);
  bool settle_row(int row);

  Branch choose_branch();
  void blame(const Branch& branch);
  void undo(size_t changes);
  void write(std::span<char> witness);

  Shape shape_;
  int side_ = 0;
  uint64_t whole_row_ = 0;
  // By digit, then row; a placed digit keeps its own cell. The words of open_ come last.
  std::vector<uint64_t> places_;
  std::span<uint64_t> open_;  // By row: the cells that are not known to have one digit.
  uint64_t changed_digits_ = 0, changed_rows_ = 0;

  std::vector<Change> changes_;
  std::vector<Branch> pending_;
  std::vector<float> weights_;  // By cell.
  float blame_ = 1;
};

}  // namespace puzzlebench::sudoku::bitmask

// Depth-first search on nodes, which can be paused. A guess splits a node into "this cell holds
// this digit" and "it does not".
//
// Invariant: the node at hand and the pending branches share no solution, and hold all that are not
// counted yet.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/random.hpp"
#include "strategies/sudoku/lanes/sizes/beliefs.hpp"
#include "strategies/sudoku/lanes/sizes/kernels.hpp"
#include "strategies/sudoku/lanes/sizes/lookahead.hpp"
#include "strategies/sudoku/lanes/sizes/solutions.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

class Search {
 public:
  Search(const Kernels& kernels, const Layout& layout, Solutions goal, Effort& effort);

  void start(const char* text);

  // These two return to the root, and need a search that is not over and has found nothing. The
  // weights stay, and so does all that was proved at the root.
  void restart();
  void start_from(const Search& other);

  // Goes on for about so many failures and solutions. Returns whether the search is over. A guide
  // makes the guesses until the first failure.
  bool run(int64_t leaves, StopFlag& stop, Beliefs* guide = nullptr);

  const Solutions& found() const { return found_; }

 private:
  // A node, and below the top of the stack, the guess that has split it. The guessed cell holds
  // `tried` then, in place of its `digits`.
  struct Level {
    Node node;
    Spot guessed;
    Digits digits, tried;
    uint64_t failures_before;
    uint64_t expected_failures;
  };

  Placement choose();
  void look_ahead();
  void guess(Placement placement);
  void backtrack();
  void settle_next(Digits digits);

  const Kernels* kernels_;
  const Layout* layout_;
  Effort* effort_;
  Solutions found_;

  std::vector<Level> levels_;  // Never shrinks, so that the nodes serve the next puzzle too.
  size_t depth_ = 0;
  Outcome outcome_ = Outcome::dead;  // Of the node at depth_.
  uint64_t failures_ = 0;
  uint64_t expected_failures_ = 0;  // Below the node at depth_, going by its neighbours.
  Node weights_;
  Lookahead lookahead_;
  Random random_{0};
};

}  // namespace puzzlebench::sudoku::lanes::sizes

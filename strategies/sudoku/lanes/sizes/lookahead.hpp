// Chooses the guess at the top of a large subtree, where a better one repays much work.
//
// It tries every digit of the cells that have been heaviest of late, and prefers the cell whose
// digits all take much from the heavy cells. What all digits of a cell rule out, the node loses.
#pragma once

#include <optional>
#include <vector>

#include "strategies/sudoku/lanes/sizes/kernels.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

class Lookahead {
 public:
  Lookahead(const Kernels& kernels, const Layout& layout, Effort& effort);

  // The search's weights follow its last failures. These are their mean over a longer time.
  void start_means(const Node& weights) { mean_weights_ = weights; }
  void add_to_means(const Node& weights);

  // Narrows a stuck node, losing no solution, and says what has become of it.
  Outcome narrow(Node& node, size_t cells_to_try);

  // For the node that narrow() has left stuck. Nothing if it has settled all that it tried.
  std::optional<Placement> best_guess(const Node& node) const;

 private:
  struct Trial {
    Placement placement;
    float cost;  // The lower, the smaller its subtree promises to be.
  };

  void find_heaviest_cells(const Node& node, size_t most);
  bool try_digits(Node& node, Spot spot);

  const Kernels* kernels_;
  const Layout* layout_;
  Effort* effort_;
  Node mean_weights_;
  Node branch_, all_branches_;
  std::vector<uint64_t> heaviest_;  // A score, and below it a cell.
  std::vector<Trial> trials_;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

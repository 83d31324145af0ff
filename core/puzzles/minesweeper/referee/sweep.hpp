// All placements of a board as the paths through a layered graph.
//
// After the one-clue rules, the covered cells beside clues are decided one at a time. Layer i has a
// node for each thing that the first i decisions can mean to the rest: how many mines each partly
// decided clue still needs and, on a board with a total, how many have been placed. The graph is
// exponential in the number of clues that are partly decided at once, and linear in all else.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/puzzles/minesweeper/referee/draft.hpp"

namespace puzzlebench::minesweeper {

struct Sweep {
  static constexpr uint32_t dead_end = UINT32_MAX;

  struct Node {
    uint32_t mines_left;  // Of the total. Always 0 on a board without one.
    std::array<uint32_t, 2> next{dead_end, dead_end};  // If the layer's cell is safe, or a mine.
  };

  Draft deduced;                // The board after the one-clue rules.
  size_t free_cells = 0;        // Covered, and beside no clue.
  std::vector<size_t> decided;  // The position of each layer's cell.
  // Layer by layer, so that every edge leads forward. Node 0 starts all paths.
  std::vector<Node> nodes;
  // Where each layer starts. The last holds the ends, whose mines_left fit in the free cells.
  std::vector<uint32_t> layer_starts{0};

  uint32_t first_end() const { return layer_starts.back(); }
  bool has_placement() const { return first_end() < nodes.size(); }

  // Calls visit(layer, from, to, is_mine) for every edge, first layer first.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (size_t layer = 0; layer < decided.size(); ++layer) {
      for (uint32_t from = layer_starts[layer]; from < layer_starts[layer + 1]; ++from) {
        for (const bool is_mine : {false, true}) {
          const uint32_t to = nodes[from].next[is_mine];
          if (to != dead_end) visit(layer, from, to, is_mine);
        }
      }
    }
  }
};

// Nothing if the board has more than `budget` cells, or its graph more than that many nodes or too
// many in one layer.
std::optional<Sweep> sweep(const Draft& board, size_t budget);

}  // namespace puzzlebench::minesweeper

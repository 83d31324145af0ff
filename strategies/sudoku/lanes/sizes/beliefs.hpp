// Belief propagation, which estimates how likely each candidate is to be in a solution. Guessing
// the likeliest leads straight to one in many grids where a plain search gets lost.
//
// A variable is the place of one digit in one box. A cell, a digit of a row and a digit of a column
// each want exactly one variable to choose them. A row so meets a box once, and not in each of
// their common cells, which avoids the shortest loops.
//
// Beliefs only order guesses, so no claim rests on them. Their sums have a fixed order, which makes
// them the same on every SIMD target.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/random.hpp"
#include "core/simd/dispatch.hpp"
#include "strategies/sudoku/lanes/sizes/layout.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

// What the sweeps work on. A message is a float for each digit, padded to whole cache lines.
struct Messages {
  static constexpr int digits_per_line = sizeof(CacheLine) / sizeof(float);
  static constexpr int bias_count = 61;

  struct OpenCell {
    Spot spot;
    uint16_t index;       // Its box times the side, plus its place.
    uint8_t row, column;  // Within the box.
  };

  std::vector<OpenCell> open_cells;            // By box; each has room for all of its cells.
  std::array<uint8_t, max_side> open_counts;   // By box.
  std::vector<CacheLine> to_cells;             // By cell index.
  std::vector<CacheLine> to_rows, to_columns;  // By line, then box along it.
  std::vector<CacheLine> biases;               // Cells take these in rotation.

  // By digit: the greatest belief of the last sweep, or 0, and where it is.
  alignas(CacheLine) std::array<float, 64> best_beliefs;
  alignas(CacheLine) std::array<int32_t, 64> best_spots;
};

// Renews every message once, and drops the cells that are no longer open.
using Sweep = void(const Layout& layout, const Node& node, Messages& messages);
Sweep* sweep_for(SimdTarget target, Shape shape);

class Beliefs {
 public:
  // For sides above 16.
  Beliefs(SimdTarget target, const Layout& layout);

  // Forgets all messages. Dive 0 is impartial; each later one has its own random biases.
  void reset(uint64_t dive);

  // The likeliest candidate in a cell with several. Since reset(), each node must have been a
  // narrowing of the last.
  Placement suggest(const Node& node);

 private:
  struct Suggestion {
    float belief;
    Placement placement;
  };

  void rank();

  const Layout& layout_;
  Sweep* sweep_;
  Messages messages_;
  int sweeps_due_ = 0;
  std::vector<Suggestion> suggestions_;  // The best is last.
};

}  // namespace puzzlebench::sudoku::lanes::sizes

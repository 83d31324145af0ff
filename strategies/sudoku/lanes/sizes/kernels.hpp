// The kernels that work on a whole node, a box to a lane. Each gives the same result on every SIMD
// target.
#pragma once

#include <cstdint>
#include <optional>

#include "core/simd/dispatch.hpp"
#include "strategies/sudoku/lanes/node.hpp"
#include "strategies/sudoku/lanes/sizes/layout.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

struct BoxPlace {
  int box, place;
};

struct Kernels {
  Packing packing;

  // Between a node and the cells of canonical text. Lanes without a box are left as they are.
  void (*parse)(const Layout& layout, const char* text, Node& node);
  void (*print)(const Layout& layout, const Node& solved, char* text);

  // Applies the rules until the node is no longer moving. `from` may be `to`.
  Outcome (*settle)(Shape shape, const Node& from, Node& to, uint64_t& rounds);

  // After a failure: lets all weights decay, and raises those of the cells that it has settled.
  void (*blame)(Shape shape, const Node& before, const Node& failed, Node& weights);

  // The best cell of a stuck node to guess in.
  BoxPlace (*choose)(Shape shape, const Node& node, const Node& weights);

  // How much is still open: each cell's weight, times roughly the logarithm of its digits.
  uint32_t (*weigh)(Shape shape, const Node& node, const Node& weights);
};

// The weight that a failure adds to the cells that it has settled, and to the one that was guessed.
inline constexpr int settled_weight = 32;
inline constexpr int guessed_weight = 96;

// A failure takes 1 / 2^decay_shift off each weight.
inline constexpr int decay_shift = 7;
static_assert(((settled_weight + guessed_weight + 1) << decay_shift) + max_side <= INT16_MAX);

// For an upright shape.
Kernels kernels_for(SimdTarget target, Shape shape);

}  // namespace puzzlebench::sudoku::lanes::sizes

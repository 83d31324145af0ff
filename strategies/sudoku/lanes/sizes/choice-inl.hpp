// Where to guess: in a cell with few digits that recent failures have often settled. Such cells lie
// in the tightest part of the grid, so guesses there fail soonest.
#if defined(PB_SIZES_CHOICE) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_SIZES_CHOICE
#undef PB_SIZES_CHOICE
#else
#define PB_SIZES_CHOICE
#endif

#include "strategies/sudoku/lanes/sizes/geometry-inl.hpp"
#include "strategies/sudoku/lanes/sizes/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {

template <class Geometry>
void blame(Shape shape, const Node& before_node, const Node& failed_node, Node& weight_node) {
  using V = typename Geometry::V;
  const Geometry geometry(shape);
  const auto* const before = reinterpret_cast<const V*>(before_node.data());
  const auto* const failed = reinterpret_cast<const V*>(failed_node.data());
  auto* const weights = reinterpret_cast<V*>(weight_node.data());
  for (int at = 0; at < geometry.parts() * geometry.side(); ++at) {
    const V digits = failed[at];
    const V kept = weights[at] - (weights[at] >> decay_shift);
    const V lost = (digits & (digits - 1)) == 0 ? digits ^ before[at] : V{};
    weights[at] = lost != 0 ? kept + settled_weight : kept;
  }
}

// Of equal cells, it takes the first in the first box.
template <class Geometry>
BoxPlace choose(Shape shape, const Node& node, const Node& weight_node) {
  using V = typename Geometry::V;
  using Scores = SignedOf<V>;
  constexpr int places = 64, last_name = places * places - 1;
  const Geometry geometry(shape);
  const auto* cells = reinterpret_cast<const V*>(node.data());
  const auto* weights = reinterpret_cast<const Scores*>(weight_node.data());
  Scores best{}, best_name{};
  for (int part = 0; part < geometry.parts(); ++part) {
    Scores name = lane_numbers<Scores>() * places + splat<Scores>(part * Geometry::lanes * places);
    for (int place = 0; place < geometry.side(); ++place, name += 1) {
      const Scores size = size_of(*cells++);
      Scores weight = *weights++;
      weight = size > 2 ? weight >> 1 : weight;
      weight = size > 3 ? weight >> 1 : weight;
      const Scores score = size > 1 ? weight + (max_side + 1) - size : Scores{};
      best_name = score > best ? name : best_name;
      best = Greatest()(best, score);
    }
  }
  const Scores reversed = best == fold<Greatest>(best) ? last_name - best_name : Scores{};
  const int name = last_name - fold<Greatest>(reversed)[0];
  return {name / places, name % places};
}

template <class Geometry>
uint32_t weigh(Shape shape, const Node& node, const Node& weight_node) {
  using V = typename Geometry::V;
  constexpr int spare_bits = sizeof(WordOf<V>) == 2 ? 5 : 0;  // So that no lane's sum overflows.
  const Geometry geometry(shape);
  const auto* cells = reinterpret_cast<const V*>(node.data());
  const auto* weights = reinterpret_cast<const V*>(weight_node.data());
  uint32_t total = 0;
  for (int part = 0; part < geometry.parts(); ++part) {
    V sums{};
    for (int place = 0; place < geometry.side(); ++place) {
      const V weight = *weights++ >> spare_bits;
      const auto size = size_of(*cells++);
      sums = size > 1 ? sums + 2 * weight : sums;
      sums = size > 2 ? sums + weight : sums;
      sums = size > 3 ? sums + weight : sums;
    }
    for (int lane = 0; lane < Geometry::lanes; ++lane) total += sums[lane];
  }
  return total;
}

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

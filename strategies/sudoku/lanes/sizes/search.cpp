#include "strategies/sudoku/lanes/sizes/search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {

Search::Search(const Kernels& kernels, const Layout& layout, Solutions goal, Effort& effort)
    : kernels_(&kernels),
      layout_(&layout),
      effort_(&effort),
      found_(std::move(goal)),
      levels_(1, {layout.make_node()}),
      weights_(layout.make_node()) {}

void Search::start(const char* text) {
  found_.count = depth_ = 0;
  Node& root = levels_[0].node;
  kernels_->parse(*layout_, text, root);
  outcome_ = kernels_->settle(layout_->shape(), root, root, effort_->rounds);
  if (outcome_ != Outcome::stuck) return;
  std::ranges::fill(weights_, CacheLine{});
  random_ = Random(0);
}

void Search::restart() {
  assert(found_.count == 0);
  if (std::exchange(depth_, 0) == 0) return;
  layout_->set(levels_[0].node, levels_[0].guessed, levels_[0].digits);
  outcome_ = Outcome::stuck;
}

void Search::start_from(const Search& other) {
  levels_[0] = other.levels_[0];
  depth_ = other.depth_;
  outcome_ = other.outcome_;
  weights_ = other.weights_;
  random_ = other.random_;
  found_.count = other.found_.count;
  restart();
}

bool Search::run(int64_t leaves, StopFlag& stop, Beliefs* guide) {
  while (stop == 0) {
    if (outcome_ == Outcome::stuck) {
      if (leaves <= 0) break;
      guess(guide != nullptr ? guide->suggest(levels_[depth_].node) : choose());
      continue;
    }
    if (outcome_ == Outcome::solved) {
      if (char* const witness = found_.add()) {
        kernels_->print(*layout_, levels_[depth_].node, witness);
      }
      if (found_.is_enough()) return true;
    }
    if (depth_ == 0) return true;
    --leaves;
    guide = nullptr;
    backtrack();
  }
  return false;
}

// A random digit, so that a search that restarts does not repeat itself.
Placement Search::choose() {
  const Node& node = levels_[depth_].node;
  const auto [box, place] = kernels_->choose(layout_->shape(), node, weights_);
  const Spot spot = layout_->spot_of(box, place);
  const Digits digits = layout_->get(node, spot);
  const Digits above = digits & ~Digits{0} << random_.below(layout_->shape().side());
  return {spot, std::countr_zero(above != 0 ? above : digits)};
}

void Search::guess(Placement placement) {
  ++effort_->guesses;
  if (depth_ + 1 == levels_.size()) levels_.push_back({layout_->make_node()});
  Level& level = levels_[depth_];
  level.guessed = placement.spot;
  level.digits = layout_->get(level.node, placement.spot);
  level.tried = Digits{1} << placement.digit;
  assert(has_several(level.digits) && (level.digits & level.tried) != 0);
  settle_next(level.tried);
  ++depth_;
}

// The other branch takes the place of its parent.
void Search::backtrack() {
  Level& level = levels_[--depth_];
  settle_next(level.digits ^ level.tried);
  std::swap(level.node, levels_[depth_ + 1].node);
}

void Search::settle_next(Digits digits) {
  Level& level = levels_[depth_];
  Node& next = levels_[depth_ + 1].node;
  layout_->set(level.node, level.guessed, digits);
  outcome_ = kernels_->settle(layout_->shape(), level.node, next, effort_->rounds);
  if (outcome_ != Outcome::dead) return;
  kernels_->blame(layout_->shape(), level.node, next, weights_);
  layout_->set(weights_, level.guessed, layout_->get(weights_, level.guessed) + guessed_weight);
}

}  // namespace puzzlebench::sudoku::lanes::sizes

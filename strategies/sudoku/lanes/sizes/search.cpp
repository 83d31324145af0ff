#include "strategies/sudoku/lanes/sizes/search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {

namespace {

// In expected failures. Looking ahead from here on saves a third of the time of hard 25x25 puzzles;
// from 50 on it saves nothing. It tries as many cells as the square root of those failures.
constexpr uint64_t worth_looking_ahead = 150;

// A search that has had to start over expects so many times the failures that it has met.
constexpr uint64_t root_factor = 16;

constexpr uint64_t failures_per_sample = 32;  // For the lookahead's mean weights.

}  // namespace

Search::Search(const Kernels& kernels, const Layout& layout, Solutions goal, Effort& effort)
    : kernels_(&kernels),
      layout_(&layout),
      effort_(&effort),
      found_(std::move(goal)),
      levels_(1, {layout.make_node()}),
      weights_(layout.make_node()),
      lookahead_(kernels, layout, effort) {}

void Search::start(const char* text) {
  found_.count = depth_ = 0;
  Node& root = levels_[0].node;
  kernels_->parse(*layout_, text, root);
  outcome_ = kernels_->settle(layout_->shape(), root, root, effort_->rounds);
  if (outcome_ != Outcome::stuck) return;
  std::ranges::fill(weights_, CacheLine{});
  random_ = Random(0);
  failures_ = expected_failures_ = 0;
}

void Search::restart() {
  assert(found_.count == 0);
  if (std::exchange(depth_, 0) == 0) return;
  layout_->set(levels_[0].node, levels_[0].guessed, levels_[0].digits);
  outcome_ = Outcome::stuck;
  expected_failures_ = root_factor * failures_;
}

void Search::start_from(const Search& other) {
  levels_[0] = other.levels_[0];
  depth_ = other.depth_;
  outcome_ = other.outcome_;
  weights_ = other.weights_;
  random_ = other.random_;
  found_.count = other.found_.count;
  failures_ = expected_failures_ = 0;
  restart();
}

bool Search::run(int64_t leaves, StopFlag& stop, Beliefs* guide) {
  while (stop == 0) {
    if (outcome_ == Outcome::stuck) {
      if (leaves <= 0) break;
      if (guide != nullptr) {
        guess(guide->suggest(levels_[depth_].node));
      } else if (expected_failures_ >= worth_looking_ahead && failures_ >= failures_per_sample) {
        look_ahead();
      } else {
        guess(choose());
      }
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

void Search::look_ahead() {
  Node& node = levels_[depth_].node;
  outcome_ = lookahead_.narrow(node, static_cast<size_t>(std::sqrt(expected_failures_)));
  if (outcome_ != Outcome::stuck) return;
  const std::optional<Placement> best = lookahead_.best_guess(node);
  guess(best ? *best : choose());
}

void Search::guess(Placement placement) {
  ++effort_->guesses;
  if (depth_ + 1 == levels_.size()) levels_.push_back({layout_->make_node()});
  Level& level = levels_[depth_];
  level.guessed = placement.spot;
  level.digits = layout_->get(level.node, placement.spot);
  level.tried = Digits{1} << placement.digit;
  assert(has_several(level.digits) && (level.digits & level.tried) != 0);
  level.failures_before = failures_;
  level.expected_failures = std::exchange(expected_failures_, expected_failures_ / 2);
  settle_next(level.tried);
  ++depth_;
}

// The other branch takes the place of its parent.
void Search::backtrack() {
  Level& level = levels_[--depth_];
  // A guess that has failed at once has left the node much as it was.
  const uint64_t in_first_branch = failures_ - level.failures_before;
  expected_failures_ = in_first_branch > 1 ? in_first_branch : level.expected_failures * 7 / 8;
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
  if (++failures_ % failures_per_sample != 0) return;
  failures_ == failures_per_sample ? lookahead_.start_means(weights_)
                                   : lookahead_.add_to_means(weights_);
}

}  // namespace puzzlebench::sudoku::lanes::sizes

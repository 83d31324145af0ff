#include "strategies/sudoku/lanes/sizes/lookahead.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

constexpr int samples_in_mean = 32;
constexpr int bits_of_cell = 12;

void add_digits(const Node& from, Node& to) {
  const auto* __restrict const source = reinterpret_cast<const uint8_t*>(from.data());
  auto* __restrict const target = reinterpret_cast<uint8_t*>(to.data());
  for (size_t at = 0, end = to.size() * sizeof(CacheLine); at < end; ++at) target[at] |= source[at];
}

bool are_equal(const Node& a, const Node& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(CacheLine)) == 0;
}

}  // namespace

Lookahead::Lookahead(const Kernels& kernels, const Layout& layout, Effort& effort)
    : kernels_(&kernels),
      layout_(&layout),
      effort_(&effort),
      branch_(layout.make_node()),
      all_branches_(layout.make_node()) {}

void Lookahead::add_to_means(const Node& weights) {
  for (int cell = 0; cell < layout_->shape().cell_count(); ++cell) {
    const Spot spot = layout_->spot_of_cell(cell);
    const uint32_t sum =
        layout_->get(mean_weights_, spot) * (samples_in_mean - 1) + layout_->get(weights, spot);
    layout_->set(mean_weights_, spot, (sum + samples_in_mean / 2) / samples_in_mean);
  }
}

Outcome Lookahead::narrow(Node& node, size_t cells_to_try) {
  find_heaviest_cells(node, cells_to_try);
  trials_.clear();
  for (const uint64_t entry : heaviest_) {
    const Spot spot = layout_->spot_of_cell(entry % (1 << bits_of_cell));
    if (!has_several(layout_->get(node, spot))) continue;
    if (!try_digits(node, spot)) return Outcome::dead;
    if (are_equal(all_branches_, node)) continue;
    const Outcome outcome =
        kernels_->settle(layout_->shape(), all_branches_, node, effort_->rounds);
    if (outcome != Outcome::stuck) return outcome;
  }
  return Outcome::stuck;
}

// A cell with three digits counts a quarter, and one with more is not worth trying.
void Lookahead::find_heaviest_cells(const Node& node, size_t most) {
  heaviest_.clear();
  for (int cell = 0; cell < layout_->shape().cell_count(); ++cell) {
    const Spot spot = layout_->spot_of_cell(cell);
    const Digits beyond_one = without_lowest(layout_->get(node, spot));
    if (beyond_one == 0 || has_several(without_lowest(beyond_one))) continue;
    const uint64_t score = layout_->get(mean_weights_, spot) * (has_several(beyond_one) ? 1 : 4);
    heaviest_.push_back(score << bits_of_cell | cell);
  }
  const size_t kept = std::min(most, heaviest_.size());
  std::ranges::partial_sort(heaviest_, heaviest_.begin() + kept, std::greater());
  heaviest_.resize(kept);
}

// Leaves the union of the branches in all_branches_. False if every one is dead.
bool Lookahead::try_digits(Node& node, Spot spot) {
  const Shape shape = layout_->shape();
  const Digits digits = layout_->get(node, spot);
  const uint32_t before = kernels_->weigh(shape, node, mean_weights_);
  Trial trial{{spot}, 0};
  uint32_t greatest_loss = 0;
  int alive = 0;
  for (Digits left = digits; left != 0; left = without_lowest(left)) {
    layout_->set(node, spot, left & -left);
    if (kernels_->settle(shape, node, branch_, effort_->rounds) == Outcome::dead) continue;
    const uint32_t loss = 1 + before - kernels_->weigh(shape, branch_, mean_weights_);
    trial.cost += 1 / static_cast<float>(loss);
    if (loss > greatest_loss) greatest_loss = loss, trial.placement.digit = std::countr_zero(left);
    alive++ == 0 ? all_branches_.swap(branch_) : add_digits(branch_, all_branches_);
  }
  layout_->set(node, spot, digits);
  if (alive > 1) trials_.push_back(trial);
  return alive > 0;
}

std::optional<Placement> Lookahead::best_guess(const Node& node) const {
  const Trial* best = nullptr;
  for (const Trial& trial : trials_) {
    if (!layout_->is_open(node, trial.placement)) continue;
    if (best == nullptr || trial.cost < best->cost) best = &trial;
  }
  return best != nullptr ? std::optional(best->placement) : std::nullopt;
}

}  // namespace puzzlebench::sudoku::lanes::sizes

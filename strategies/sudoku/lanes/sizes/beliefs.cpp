#include "strategies/sudoku/lanes/sizes/beliefs.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

constexpr int first_sweeps = 4;  // Before a dive's first guess; one comes before each later guess.
constexpr float noise = 0.2F;    // How far a bias may lie from 1.

// While more than this share of the cells is open, the grid is loose, and one sweep serves a
// further guess for each so many cells beyond it.
constexpr int tight_percent = 48;
constexpr int cells_per_suggestion = 16;

std::span<float> floats_of(std::vector<CacheLine>& lines) {
  return {reinterpret_cast<float*>(lines.data()), lines.size() * Messages::digits_per_line};
}

}  // namespace

Beliefs::Beliefs(SimdTarget target, const Layout& layout)
    : layout_(layout), sweep_(sweep_for(target, layout.shape())) {
  const Shape shape = layout.shape();
  const int lines = (shape.side() - 1) / Messages::digits_per_line + 1;
  messages_.open_cells.resize(shape.cell_count());
  messages_.to_cells.resize(shape.cell_count() * lines);
  messages_.to_rows.resize(shape.side() * shape.box_height * lines);
  messages_.to_columns.resize(shape.side() * shape.box_width * lines);
  messages_.biases.resize(Messages::bias_count * lines);
}

void Beliefs::reset(uint64_t dive) {
  const Shape shape = layout_.shape();
  const auto height = static_cast<uint8_t>(shape.box_height);
  const auto width = static_cast<uint8_t>(shape.box_width);
  uint16_t index = 0;
  for (int box = 0; box < shape.side(); ++box) {
    for (uint8_t row = 0; row < height; ++row) {
      for (uint8_t column = 0; column < width; ++column, ++index) {
        const Spot spot = layout_.spot_of(box, row * shape.box_width + column);
        messages_.open_cells[index] = {spot, index, row, column};
      }
    }
  }
  messages_.open_counts.fill(shape.side());
  std::ranges::fill(floats_of(messages_.to_cells), 0.3F);
  std::ranges::fill(floats_of(messages_.to_rows), 1.0F);
  std::ranges::fill(floats_of(messages_.to_columns), 1.0F);
  Random random(dive);
  const float spread = dive == 0 ? 0 : noise / 1024;
  for (float& bias : floats_of(messages_.biases)) {
    bias = 1 + spread * static_cast<float>(random.between(-1024, 1024));
  }
  suggestions_.clear();
  sweeps_due_ = first_sweeps;
}

Placement Beliefs::suggest(const Node& node) {
  while (true) {
    while (!suggestions_.empty()) {
      const Placement next = suggestions_.back().placement;
      suggestions_.pop_back();
      if (layout_.is_open(node, next)) return next;
    }
    for (; sweeps_due_ > 0; --sweeps_due_) sweep_(layout_, node, messages_);
    sweeps_due_ = 1;
    rank();
  }
}

void Beliefs::rank() {
  const Shape shape = layout_.shape();
  for (int digit = 0; digit < shape.side(); ++digit) {
    if (messages_.best_beliefs[digit] <= 0) continue;
    suggestions_.push_back(
        {messages_.best_beliefs[digit], {static_cast<Spot>(messages_.best_spots[digit]), digit}});
  }
  const auto counts = std::span(messages_.open_counts).first(shape.side());
  const int open = std::accumulate(counts.begin(), counts.end(), 0);
  const int loose = std::max<int>(0, open - shape.cell_count() * tight_percent / 100);
  const auto kept = std::min<size_t>(suggestions_.size(), 1 + loose / cells_per_suggestion);
  std::ranges::partial_sort(
      suggestions_, suggestions_.begin() + kept, std::greater(),
      [](const Suggestion& one) { return std::pair(one.belief, one.placement.digit); });
  suggestions_.resize(kept);
  std::ranges::reverse(suggestions_);
}

}  // namespace puzzlebench::sudoku::lanes::sizes

// One sweep of belief propagation, box by box, once for each SIMD target. The lanes are the digits.
//
// All messages are odds: what choosing something weighs, against not choosing it.
#include "strategies/sudoku/lanes/sizes/beliefs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/sudoku/lanes/sizes/sweep.cpp"
#include <hwy/foreach_target.h>

#include "strategies/sudoku/lanes/sizes/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {
namespace {

constexpr int float_lanes = widest_bytes / sizeof(float);
constexpr int vectors_per_line = Messages::digits_per_line / float_lanes;
using Floats = Vector<float, float_lanes>;
using Ints = Vector<int32_t, float_lanes>;

// Exact belief propagation leaves a variable's own choice out of the message that it sends, which
// here makes beliefs overconfident. Leaving out only this share keeps them useful.
constexpr float cavity = 0.8F;

// These bounds also keep every product far from the denormal numbers, which are slow.
constexpr float least_odds = 1e-4F;
constexpr float greatest_odds = 1e4F;

HWY_INLINE Floats capped(Floats odds) {
  return odds < greatest_odds ? odds : splat<Floats>(greatest_odds);
}

// `parts` vectors hold a float for each digit.
template <int parts>
class Sweeper {
 public:
  Sweeper(const Layout& layout, const Node& node, Messages& messages)
      : layout_(layout), node_(node), messages_(messages) {}

  HWY_INLINE void sweep() {
    const auto [height, width] = layout_.shape();
    auto* const rows = reinterpret_cast<Floats*>(messages_.to_rows.data());
    auto* const columns = reinterpret_cast<Floats*>(messages_.to_columns.data());
    for (int box = 0, band = 0; band < width; ++band) {
      for (int stack = 0; stack < height; ++stack, ++box) {
        if (messages_.open_counts[box] == 0) continue;
        const Crossing across{rows + band * height * height * stride, height, stack};
        const Crossing down{columns + stack * width * width * stride, width, band};
        receive(across, rows_);
        receive(down, columns_);
        update_cells(box);
        send(across, rows_);
        send(down, columns_);
      }
    }
    for (int part = 0; part < parts; ++part) {
      store(best_beliefs_[part], &messages_.best_beliefs[part * float_lanes]);
      store(best_spots_[part], &messages_.best_spots[part * float_lanes]);
    }
  }

 private:
  static constexpr int stride = ((parts - 1) / vectors_per_line + 1) * vectors_per_line;

  // The lines that cross a box in one direction. Each meets as many boxes as there are lines.
  struct Crossing {
    Floats* messages;
    int lines, own_box;

    Floats* of(int line, int box) const { return messages + (line * lines + box) * stride; }
  };

  struct Line {
    Floats from[parts];    // What the line says of a digit's lying in this box.
    Floats weight[parts];  // Of the digit's places in the line.
  };

  HWY_INLINE static void receive(Crossing crossing, Line* lines) {
    for (int line = 0; line < crossing.lines; ++line) {
      Floats rivals[parts];
      for (int part = 0; part < parts; ++part) {
        rivals[part] = splat<Floats>(least_odds);
        crossing.of(line, crossing.own_box)[part] = lines[line].weight[part] = Floats{};
      }
      for (int box = 0; box < crossing.lines; ++box) {
        for (int part = 0; part < parts; ++part) rivals[part] += crossing.of(line, box)[part];
      }
      for (int part = 0; part < parts; ++part) lines[line].from[part] = 1 / rivals[part];
    }
  }

  HWY_INLINE void send(Crossing crossing, const Line* lines) const {
    for (int line = 0; line < crossing.lines; ++line) {
      for (int part = 0; part < parts; ++part) {
        const Floats weight = lines[line].weight[part];
        crossing.of(line, crossing.own_box)[part] =
            capped(weight / (lines[line].from[part] * (totals_[part] - cavity * weight)));
      }
    }
  }

  // In the order that 16 lanes would take.
  HWY_INLINE static Floats sum_of(const Floats (&odds)[parts]) {
    Floats sums[vectors_per_line] = {};
    for (int part = 0; part < parts; ++part) {
      Floats& sum = sums[part % vectors_per_line];
      sum = part < vectors_per_line ? odds[part] : sum + odds[part];
    }
    for (int distance = vectors_per_line / 2; distance > 0; distance /= 2) {
      for (int at = 0; at < distance; ++at) sums[at] += sums[at + distance];
    }
    return fold<Sum>(sums[0]);
  }

  HWY_INLINE void update_cells(int box) {
    Messages::OpenCell* const cells = &messages_.open_cells[box * layout_.shape().side()];
    auto* const to_cells = reinterpret_cast<Floats*>(messages_.to_cells.data());
    const auto* const biases = reinterpret_cast<const Floats*>(messages_.biases.data());
    const Ints lane_bits = splat<Ints>(1) << lane_numbers<Ints>();
    Digits digits[max_side];
    int count = 0;
    for (int at = 0, end = messages_.open_counts[box]; at < end; ++at) {
      cells[count] = cells[at];
      digits[count] = layout_.get(node_, cells[at].spot);
      count += has_several(digits[count]) ? 1 : 0;
    }
    messages_.open_counts[box] = count;

    Floats from_lines[max_side][parts], weights[max_side][parts], totals[parts];
    for (Floats& total : totals) total = splat<Floats>(1e-20F);
    for (int at = 0; at < count; ++at) {
      const Messages::OpenCell cell = cells[at];
      const Floats* const bias = biases + cell.index % unsigned{Messages::bias_count} * stride;
      Line &row = rows_[cell.row], &column = columns_[cell.column];
      Floats odds[parts];
      for (int part = 0; part < parts; ++part) {
        const auto allowed = (splat<Ints>(digits[at] >> part * float_lanes) & lane_bits) != 0;
        odds[part] = allowed ? to_cells[cell.index * stride + part] : Floats{};
        from_lines[at][part] = allowed ? bias[part] * row.from[part] * column.from[part] : Floats{};
      }
      const Floats all_odds = sum_of(odds) * 1.000001F + least_odds;
      for (int part = 0; part < parts; ++part) {
        const Floats weight = weights[at][part] = from_lines[at][part] / (all_odds - odds[part]);
        row.weight[part] += weight;
        column.weight[part] += weight;
        totals[part] += weight;
      }
    }

    for (int part = 0; part < parts; ++part) {
      const Floats total = totals_[part] = totals[part];
      Floats heaviest{};
      Ints heaviest_spot{};
      for (int at = 0; at < count; ++at) {
        const Floats weight = weights[at][part];
        to_cells[cells[at].index * stride + part] =
            capped(from_lines[at][part] / (total - cavity * weight));
        heaviest_spot = weight > heaviest ? splat<Ints>(cells[at].spot) : heaviest_spot;
        heaviest = Greatest()(weight, heaviest);
      }
      const Floats belief = heaviest / total;
      best_spots_[part] = belief > best_beliefs_[part] ? heaviest_spot : best_spots_[part];
      best_beliefs_[part] = Greatest()(belief, best_beliefs_[part]);
    }
  }

  const Layout& layout_;
  const Node& node_;
  Messages& messages_;
  Line rows_[max_side / 2], columns_[max_side / 2];
  Floats totals_[parts];  // The weight of all of a digit's places in the box.
  Floats best_beliefs_[parts] = {};
  Ints best_spots_[parts] = {};
};

template <int longest_side>
void sweep(const Layout& layout, const Node& node, Messages& messages) {
  Sweeper<(longest_side - 1) / float_lanes + 1>(layout, node, messages).sweep();
}

}  // namespace

Sweep* choose_sweep(Shape shape) {
  if (shape.side() <= 32) return sweep<32>;
  if (shape.side() <= 40) return sweep<40>;
  return shape.side() <= 48 ? sweep<48> : sweep<max_side>;
}

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::sudoku::lanes::sizes {

Sweep* sweep_for(SimdTarget target, Shape shape) {
  return PB_SIMD_VARIANT(target, choose_sweep)(shape);
}

}  // namespace puzzlebench::sudoku::lanes::sizes
#endif

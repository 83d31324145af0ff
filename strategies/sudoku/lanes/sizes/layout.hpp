// Where the cells of a grid of any shape lie in a node: a box to a SIMD lane.
//
//                    lane 0   lane 1   lane 2  ...     A word has a bit for each digit that its
//                    cell
//   part 0, place 0  box 0    box 1    box 2           can still take. Boxes that do not fit one
//           place 1  box 0    box 1    box 2           vector go on in further parts. Lanes without
//           ...                                        a box hold zeros.
//
// A grid whose boxes are taller than wide is transposed, so that it shares the other's kernels.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/puzzles/sudoku/model/shape.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

using Digits = uint64_t;

constexpr Digits without_lowest(Digits digits) { return digits & (digits - 1); }
constexpr bool has_several(Digits digits) { return without_lowest(digits) != 0; }

struct alignas(64) CacheLine {
  uint8_t bytes[64];
};

// A state of the search, or its weights.
using Node = std::vector<CacheLine>;

// How a kernel wants its nodes.
struct Packing {
  int word_bytes, lanes;
};

constexpr Shape upright(Shape shape) {
  return shape.box_height <= shape.box_width ? shape : Shape{shape.box_width, shape.box_height};
}

// A word's position in a node.
using Spot = uint16_t;

struct Placement {
  Spot spot;
  int digit;
};

class Layout {
 public:
  Layout(Shape of_text, Packing packing);

  Shape shape() const { return shape_; }  // Upright.
  Node make_node() const { return Node(lines_); }

  Spot spot_of_cell(int cell) const { return spots_by_cell_[cell]; }  // In the order of the text.
  const Spot* spots_by_cell() const { return spots_by_cell_.data(); }
  Spot spot_of(int box, int place) const { return first_spots_[box] + place * packing_.lanes; }

  Digits get(const Node& node, Spot spot) const {
    const auto* const words = reinterpret_cast<const uint8_t*>(node.data());
    if (packing_.word_bytes == 2) return read<uint16_t>(words, spot);
    return packing_.word_bytes == 4 ? read<uint32_t>(words, spot) : read<uint64_t>(words, spot);
  }

  // Whether the cell has that digit, and another.
  bool is_open(const Node& node, Placement placement) const {
    const Digits digits = get(node, placement.spot);
    return has_several(digits) && (digits >> placement.digit & 1) != 0;
  }

  void set(Node& node, Spot spot, Digits digits) const {
    auto* const words = reinterpret_cast<uint8_t*>(node.data());
    if (packing_.word_bytes == 2) return write<uint16_t>(words, spot, digits);
    if (packing_.word_bytes == 4) return write<uint32_t>(words, spot, digits);
    write<uint64_t>(words, spot, digits);
  }

  template <class Word>
  static Word read(const void* words, Spot spot) {
    Word word;
    std::memcpy(&word, static_cast<const Word*>(words) + spot, sizeof word);
    return word;
  }

  template <class Word>
  static void write(void* words, Spot spot, Word word) {
    std::memcpy(static_cast<Word*>(words) + spot, &word, sizeof word);
  }

 private:
  Shape shape_;
  Packing packing_;
  size_t lines_;
  std::vector<Spot> first_spots_;  // By box.
  std::vector<Spot> spots_by_cell_;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

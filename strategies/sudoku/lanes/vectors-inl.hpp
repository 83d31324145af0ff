// The vector type of the kernels, and its arithmetic on sets of digits.
//
// Like every -inl.hpp here, this is compiled once for each SIMD target, hence the toggling guard.
#if defined(PB_LANES_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_VECTORS
#undef PB_LANES_VECTORS
#else
#define PB_LANES_VECTORS
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "strategies/sudoku/lanes/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint16_t, max_lanes>;
using Vector = hn::Vec<Words>;
constexpr Words words;
constexpr int lane_count = hn::MaxLanes(words);

static_assert(std::endian::native == std::endian::little, "a word's low byte must come first");

// Nodes in flight: a vector for each cell, with a node in each lane.
using Cells = Vector[cell_count];

HWY_INLINE Vector splat(int value) { return hn::Set(words, static_cast<uint16_t>(value)); }

// The empty asm hides the constant, which g++ would expand into a slower run of shifts and sums.
HWY_INLINE Vector times(Vector value, int factor) {
  asm("" : "+r"(factor));
  return value * splat(factor);
}

HWY_INLINE Vector without(Vector digits, Vector removed) { return hn::AndNot(removed, digits); }

HWY_INLINE Vector minus_one(Vector value) { return value - splat(1); }

HWY_INLINE Vector without_lowest(Vector digits) { return digits & minus_one(digits); }

// The digits if there is just one, else none:    00100      10100
//   below                                        00011      10011
//   digits ^ below                               00111      00111
//   their difference, or 0 if negative           00100      00000
HWY_INLINE Vector if_single(Vector digits) {
  const Vector below = minus_one(digits);
  return hn::SaturatedSub(digits ^ below, below);
}

HWY_INLINE hn::Mask<Words> is_empty(Vector digits) { return digits == hn::Zero(words); }

HWY_INLINE LaneSet lanes_where(hn::Mask<Words> mask) {
  std::array<uint8_t, sizeof(uint64_t)> bits{};
  hn::StoreMaskBits(words, mask, bits.data());
  return static_cast<LaneSet>(std::bit_cast<uint64_t>(bits));
}

struct alignas(16) ByteTable {
  uint8_t entries[16];
};

// Replaces both bytes of each word, which must be below 16, by their entries.
HWY_INLINE Vector look_up(const ByteTable& table, Vector indices) {
#if HWY_TARGET == HWY_SCALAR
  const uint16_t pair = hn::GetLane(indices);
  return splat(table.entries[pair & 0xFF] | table.entries[pair >> 8] << 8);
#else
  const hn::Repartition<uint8_t, Words> bytes;
  return hn::TableLookupBytes(hn::LoadDup128(bytes, table.entries), indices);
#endif
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

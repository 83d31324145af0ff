// Each of the digits 1 to 8 becomes one bit of a byte, and 9 becomes zero. If the nine bytes of a
// unit XOR to all ones, each bit occurs an odd number of times. Nine cells leave room only for once
// each, and the cell that is left over holds the 9.
#include "core/puzzles/sudoku/referee/quick_check.hpp"

#include <algorithm>

#include "core/puzzles/sudoku/model/grid.hpp"
#include "core/puzzles/sudoku/referee/checker.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/puzzles/sudoku/referee/quick_check.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

bool solves(std::string_view instance, std::string_view witness) {
  return is_solution(instance, witness);
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr int width = 16;
constexpr int last_start = cell_count - width;  // No load may pass the end of the text.
constexpr hn::Full128<uint8_t> bytes;
using Bytes = hn::Vec<decltype(bytes)>;

HWY_INLINE Bytes load(std::string_view text, int start) {
  return hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(text.data()) + start);
}

HWY_INLINE Bytes from_one(Bytes characters) { return hn::Sub(characters, hn::Set(bytes, '1')); }

HWY_INLINE bool has_digits_and_keeps_givens(std::string_view instance, std::string_view witness) {
  Bytes faults = hn::Zero(bytes);
  HWY_UNROLL(6)
  for (int start = 0; start < cell_count; start += width) {
    const Bytes given = load(instance, std::min(start, last_start));
    const Bytes written = load(witness, std::min(start, last_start));
    const Bytes past_nine = hn::SaturatedSub(from_one(written), hn::Set(bytes, side - 1));
    const Bytes change =
        hn::IfThenZeroElse(hn::Eq(given, hn::Set(bytes, blank)), hn::Xor(given, written));
    faults = hn::Or(faults, hn::Or(past_nine, change));
  }
  return hn::AllTrue(bytes, hn::Eq(faults, hn::Zero(bytes)));
}

// The row's bits in lanes 0 to 8.
HWY_INLINE Bytes row_bits(std::string_view witness, int row) {
  alignas(width) static constexpr uint8_t bits[width] = {1, 2, 4, 8, 16, 32, 64, 128};
  const Bytes characters =
      row < side - 1 ? load(witness, row * side)
                     : hn::ShiftRightBytes<width - side>(bytes, load(witness, last_start));
  return hn::TableLookupBytes(hn::Load(bytes, bits), from_one(characters));
}

// Lane i of the result combines lanes i, i + Step and i + 2 * Step.
template <int Step>
HWY_INLINE Bytes fold(Bytes lanes) {
  return hn::Xor(lanes, hn::Xor(hn::ShiftRightBytes<Step>(bytes, lanes),
                                hn::ShiftRightBytes<2 * Step>(bytes, lanes)));
}

// Whether each lane that `needed` marks is all ones.
HWY_INLINE bool is_complete(Bytes sums, uint16_t needed) {
  uint8_t complete[8] = {};
  hn::StoreMaskBits(bytes, hn::Eq(sums, hn::Set(bytes, 0xFF)), complete);
  return ((complete[0] | complete[1] << 8) & needed) == needed;
}

bool solves(std::string_view instance, std::string_view witness) {
  if (!has_digits_and_keeps_givens(instance, witness)) return false;
  Bytes every_row = hn::Set(bytes, 0xFF);
  Bytes every_band = every_row;
  Bytes columns = hn::Zero(bytes);
  HWY_UNROLL(3)
  for (int top = 0; top < side; top += 3) {
    Bytes band = hn::Zero(bytes);
    HWY_UNROLL(3)
    for (int row = top; row < top + 3; ++row) {
      const Bytes bits = row_bits(witness, row);
      every_row = hn::And(every_row, fold<3>(fold<1>(bits)));
      band = hn::Xor(band, bits);
    }
    every_band = hn::And(every_band, fold<1>(band));
    columns = hn::Xor(columns, band);
  }
  return is_complete(every_row, 0b000'000'001) && is_complete(every_band, 0b001'001'001) &&
         is_complete(columns, 0b111'111'111);
}

#endif

}  // namespace puzzlebench::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::sudoku {

QuickCheck* quick_check_for(SimdTarget target) { return PB_SIMD_VARIANT(target, solves); }

}  // namespace puzzlebench::sudoku
#endif

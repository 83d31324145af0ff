#include "core/puzzles/sudoku/text/bare_lines.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/puzzles/sudoku/text/bare_lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

size_t copy_bare_lines(const char* text, size_t most, char* to) {
  const hn::CappedTag<uint8_t, 64> bytes;
  const size_t width = hn::Lanes(bytes);
  const auto dots = hn::Set(bytes, blank);
  const auto zeros = hn::Set(bytes, '0');
  for (size_t line = 0; line < most; ++line, text += bare_line_bytes, to += cell_count) {
    auto faults = hn::Zero(bytes);
    auto blanks = hn::Zero(bytes);
    for (size_t next = 0; next < cell_count; next += width) {
      const size_t start = std::min(next, cell_count - width);  // The last vector overlaps.
      const auto written = hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(text) + start);
      const auto is_blank = hn::Or(hn::Eq(written, dots), hn::Eq(written, zeros));
      const auto past_nine = hn::SaturatedSub(hn::Sub(written, zeros), hn::Set(bytes, side));
      faults = hn::Or(faults, hn::IfThenZeroElse(is_blank, past_nine));
      blanks = hn::Or(blanks, hn::VecFromMask(bytes, is_blank));
      hn::StoreU(hn::IfThenElse(is_blank, dots, written), bytes,
                 reinterpret_cast<uint8_t*>(to) + start);
    }
    const bool is_sound = hn::AllTrue(bytes, hn::Eq(faults, hn::Zero(bytes)));
    const bool is_full = hn::AllTrue(bytes, hn::Eq(blanks, hn::Zero(bytes)));
    if (!is_sound || is_full || text[cell_count] != '\n') return line;
  }
  return most;
}

}  // namespace puzzlebench::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::sudoku {

CopyBareLines* bare_line_copier_for(SimdTarget target) {
  return PB_SIMD_VARIANT(target, copy_bare_lines);
}

}  // namespace puzzlebench::sudoku
#endif

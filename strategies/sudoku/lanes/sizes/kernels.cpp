// The kernels for each shape, once for each SIMD target.
#include "strategies/sudoku/lanes/sizes/kernels.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/sudoku/lanes/sizes/kernels.cpp"
#include <hwy/foreach_target.h>

#include "strategies/sudoku/lanes/sizes/choice-inl.hpp"
#include "strategies/sudoku/lanes/sizes/rules-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {
namespace {

template <class Word>
constexpr auto digits_by_symbol = [] {
  std::array<Word, 256> digits{};
  digits.fill(static_cast<Word>(-1));
  for (size_t digit = 0; digit < std::min(alphabet.size(), 8 * sizeof(Word)); ++digit) {
    digits[alphabet[digit]] = Word{1} << digit;
  }
  return digits;
}();

template <class Word>
void parse(const Layout& layout, const char* text, Node& node) {
  const auto all = static_cast<Word>((Digits{1} << layout.shape().side()) - 1);
  const Spot* const spots = layout.spots_by_cell();
  void* const words = node.data();
#pragma GCC unroll 4
  for (int cell = 0, cells = layout.shape().cell_count(); cell < cells; ++cell) {
    Layout::write<Word>(words, spots[cell],
                        digits_by_symbol<Word>[static_cast<uint8_t>(text[cell])] & all);
  }
}

template <class Word>
void print(const Layout& layout, const Node& solved, char* text) {
  const Spot* const spots = layout.spots_by_cell();
  const void* const words = solved.data();
#pragma GCC unroll 4
  for (int cell = 0, cells = layout.shape().cell_count(); cell < cells; ++cell) {
    text[cell] = symbol_of(__builtin_ctzll(Layout::read<Word>(words, spots[cell])));
  }
}

template <class Geometry>
Outcome settle(Shape shape, const Node& from, Node& to, uint64_t& rounds) {
  return Rules<Geometry>(shape).settle(from, to, rounds);
}

template <class Geometry>
Kernels kernels_of() {
  using Word = typename Geometry::Word;
  return {.packing = {sizeof(Word), Geometry::lanes},
          .parse = parse<Word>,
          .print = print<Word>,
          .settle = settle<Geometry>,
          .blame = blame<Geometry>,
          .choose = choose<Geometry>,
          .weigh = weigh<Geometry>};
}

}  // namespace

Kernels box_kernels(Shape shape) {
  assert(shape == upright(shape));
  // A fixed shape is up to three times as fast. Each costs compile time, which x86-64 CPUs without
  // AVX2 are too rare to be worth.
#if !HWY_ARCH_X86 || HWY_TARGET <= HWY_AVX2
  if (shape == Shape{2, 2}) return kernels_of<FixedGeometry<2, 2>>();
  if (shape == Shape{2, 3}) return kernels_of<FixedGeometry<2, 3>>();
  if (shape == Shape{2, 4}) return kernels_of<FixedGeometry<2, 4>>();
  if (shape == Shape{2, 5}) return kernels_of<FixedGeometry<2, 5>>();
  if (shape == Shape{3, 4}) return kernels_of<FixedGeometry<3, 4>>();
  if (shape == Shape{4, 4}) return kernels_of<FixedGeometry<4, 4>>();
  if (shape == Shape{4, 5}) return kernels_of<FixedGeometry<4, 5>>();
  if (shape == Shape{5, 5}) return kernels_of<FixedGeometry<5, 5>>();
  if (shape == Shape{6, 6}) return kernels_of<FixedGeometry<6, 6>>();
#endif
  if (shape.side() <= 16) return kernels_of<LooseGeometry<16>>();
  if (shape.side() <= 32) return kernels_of<LooseGeometry<32>>();
  return kernels_of<LooseGeometry<max_side>>();
}

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::sudoku::lanes::sizes {

Kernels kernels_for(SimdTarget target, Shape shape) {
  return PB_SIMD_VARIANT(target, box_kernels)(shape);
}

}  // namespace puzzlebench::sudoku::lanes::sizes
#endif

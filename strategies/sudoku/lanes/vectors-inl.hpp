// The vector type of the kernels, and its arithmetic on sets of digits.
//
// A Vector is the compiler's own, so its operators exist on every target. That includes SSE2, where
// Highway has only its scalar target. Highway and intrinsics supply what operators cannot say.
//
// Like every -inl.hpp here, this is compiled once for each SIMD target, hence the toggling guard.
#if defined(PB_LANES_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_VECTORS
#undef PB_LANES_VECTORS
#else
#define PB_LANES_VECTORS
#endif

#include <hwy/highway.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "strategies/sudoku/lanes/node.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "a word's low byte must come first");

using Words = hn::CappedTag<uint16_t, max_lanes>;
using Bytes = hn::ScalableTag<uint8_t>;
constexpr Words words;
constexpr int lane_count = HWY_TARGET == HWY_SCALAR ? 8 : hn::MaxLanes(words);

constexpr bool has_32_registers = !HWY_ARCH_X86 || HWY_TARGET <= HWY_AVX3;

using Vector = uint16_t __attribute__((vector_size(2 * lane_count)));
using Quads = uint64_t __attribute__((vector_size(2 * lane_count)));

constexpr auto each_quad = std::make_integer_sequence<int, lane_count / 4>();

#if HWY_TARGET != HWY_SCALAR
HWY_INLINE hn::Vec<Words> to_highway(Vector words_in) {
  return __builtin_bit_cast(hn::Vec<Words>, words_in);
}
HWY_INLINE Vector from_highway(hn::Vec<Words> words_in) {
  return __builtin_bit_cast(Vector, words_in);
}
#endif

HWY_INLINE Vector splat(int value) { return Vector{} + static_cast<uint16_t>(value); }

HWY_INLINE Vector load(const void* place) {
  Vector value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

HWY_INLINE void store(Vector value, void* place) { std::memcpy(place, &value, sizeof value); }

// Hides where a pointer comes from. g++ then addresses through it, and spends no register on each
// of the places near it.
template <class Type>
HWY_INLINE Type* opaque(Type* pointer) {
  asm("" : "+r"(pointer));
  return pointer;
}

// A splat that is read from memory. g++ would build it anew at each use, in four instructions.
template <int value>
HWY_INLINE Vector constant() {
  static const Vector lanes = Vector{} + uint16_t{value};
  return *opaque(&lanes);
}

// A test gives all ones, which is -1, in the lanes where it holds.
HWY_INLINE Vector where_equal(Vector a, Vector b) { return Vector(a == b); }
HWY_INLINE Vector where_empty(Vector digits) { return where_equal(digits, Vector{}); }

HWY_INLINE Vector min(Vector a, Vector b) { return a < b ? a : b; }

// g++ would share one complement among many uses of `&`, at the price of an instruction and a
// register.
HWY_INLINE Vector without(Vector digits, Vector removed) {
#if HWY_TARGET == HWY_SCALAR
  return digits & ~removed;
#else
  return from_highway(hn::AndNot(to_highway(removed), to_highway(digits)));
#endif
}

// Any bitwise function of three vectors, as one instruction where there is one. g++ finds few of
// these by itself. `function` is applied to the truth tables of its arguments.
#if HWY_TARGET <= HWY_AVX3
#define PB_LANES_BITWISE(name, function)                                                    \
  HWY_INLINE Vector name(Vector first, Vector second, Vector third) {                       \
    constexpr int a = 0xF0, b = 0xCC, c = 0xAA, table = (function) & 0xFF;                  \
    return Vector(                                                                          \
        _mm512_ternarylogic_epi32(__m512i(first), __m512i(second), __m512i(third), table)); \
  }
#else
#define PB_LANES_BITWISE(name, function) \
  HWY_INLINE Vector name(Vector a, Vector b, Vector c) { return function; }
#endif
PB_LANES_BITWISE(in_any, a | b | c)
PB_LANES_BITWISE(in_two, (a & b) | ((a | b) & c))
PB_LANES_BITWISE(in_all, (a & b) & c)
PB_LANES_BITWISE(with_common, a | (b & c))
PB_LANES_BITWISE(with_difference, a | (b ^ c))
PB_LANES_BITWISE(without_common, a & ~(b & c))
PB_LANES_BITWISE(without_either, a & ~(b | c))
PB_LANES_BITWISE(without_then_with, (a & ~b) | c)
#undef PB_LANES_BITWISE

// `value` where `digits` is empty, and elsewhere 0.
HWY_INLINE Vector unless_any(Vector digits, Vector value) {
#if HWY_TARGET <= HWY_AVX3
  return Vector(_mm512_srlv_epi16(__m512i(value), __m512i(digits)));
#else
  return value & where_empty(digits);
#endif
}

// The digits that are not `unwanted`, or all of them where that would leave none.
HWY_INLINE Vector without_if_possible(Vector digits, Vector unwanted) {
  const Vector left = without(digits, unwanted);
#if HWY_TARGET == HWY_AVX2
  return without(digits, Vector(_mm256_sign_epi16(__m256i(unwanted), __m256i(left))));
#elif HWY_TARGET == HWY_SSE4
  return without(digits, Vector(_mm_sign_epi16(__m128i(unwanted), __m128i(left))));
#else
  return left | unless_any(left, digits);
#endif
}

HWY_INLINE Vector without_lowest(Vector digits) { return digits & (digits - 1); }

// The digits if there is just one, else none:    00100      10100
//   below                                        00011      10011
//   digits ^ below                               00111      00111
//   their difference, or 0 if negative           00100      00000
HWY_INLINE Vector if_single(Vector digits) {
  const Vector below = digits - 1;
#if HWY_TARGET != HWY_SCALAR
  return from_highway(hn::SaturatedSub(to_highway(digits ^ below), to_highway(below)));
#elif defined(__SSE2__)
  return Vector(_mm_subs_epu16(__m128i(digits ^ below), __m128i(below)));
#else
  return unless_any(digits & below, digits);
#endif
}

#if HWY_TARGET == HWY_AVX3_DL
HWY_INLINE Vector size_of(Vector digits) { return Vector(_mm512_popcnt_epi16(__m512i(digits))); }
#endif

template <int most>
HWY_INLINE Vector where_at_most(Vector digits) {
#if HWY_TARGET == HWY_AVX3_DL
  using Signed = int16_t __attribute__((vector_size(sizeof(Vector))));
  return Vector(Signed(size_of(digits) - splat(most + 1)) >> 15);
#else
  for (int i = 0; i < most; ++i) digits = without_lowest(digits);
  return where_empty(digits);
#endif
}

// Bit l stands for lane l.
template <class Tag>
HWY_INLINE uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  // With any more bytes than are written, g++ would go through memory and stall.
  hwy::UnsignedFromSize<(hn::MaxLanes(Tag()) + 7) / 8> bits;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE uint32_t empty_lanes(Vector digits) {
#if HWY_TARGET != HWY_SCALAR
  return bits_of(words, to_highway(digits) == hn::Zero(words));
#else
  const auto bits = Quads(where_empty(digits) & Vector{1, 2, 4, 8, 16, 32, 64, 128});
  return (bits[0] | bits[1]) * 0x0001'0001'0001'0001 >> 48;
#endif
}

HWY_INLINE bool any(Vector bits) {
#if HWY_TARGET != HWY_SCALAR
  return !hn::AllTrue(words, to_highway(bits) == hn::Zero(words));
#else
  return (Quads(bits)[0] | Quads(bits)[1]) != 0;
#endif
}

HWY_INLINE int least_lane(Vector values) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
#if HWY_TARGET <= HWY_AVX3
  const auto all = __m512i(values);
  const __m128i least = _mm_min_epu16(
      _mm_min_epu16(_mm512_castsi512_si128(all), _mm512_extracti32x4_epi32(all, 1)),
      _mm_min_epu16(_mm512_extracti32x4_epi32(all, 2), _mm512_extracti32x4_epi32(all, 3)));
#elif HWY_TARGET == HWY_AVX2
  const auto all = __m256i(values);
  const __m128i least =
      _mm_min_epu16(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
#else
  const auto least = __m128i(values);
#endif
  return _mm_cvtsi128_si32(_mm_minpos_epu16(least)) & UINT16_MAX;
#else
  values = min(values, __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
  values = min(values, __builtin_shufflevector(values, values, 2, 3, 0, 1, 6, 7, 4, 5));
  return HWY_MIN(values[0], values[1]);
#endif
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Vectors of any word and width. Like those of ../vectors-inl.hpp they are the compiler's own, and
// Highway supplies what operators cannot say.
#if defined(PB_SIZES_WORDS) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_SIZES_WORDS
#undef PB_SIZES_WORDS
#else
#define PB_SIZES_WORDS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int widest_bytes = std::max(16, HWY_MAX_BYTES);

template <class Word, int lanes>
struct VectorOf {
  using Type __attribute__((vector_size(lanes * sizeof(Word)))) = Word;
};
template <class Word, int lanes>
using Vector = typename VectorOf<Word, lanes>::Type;

template <class V>
using WordOf = std::remove_cvref_t<decltype(std::declval<V>()[0])>;

template <class V>
constexpr int lanes_of = sizeof(V) / sizeof(WordOf<V>);

template <class V>
using SignedOf = Vector<std::make_signed_t<WordOf<V>>, lanes_of<V>>;

template <class V>
HWY_INLINE V splat(WordOf<V> value) {
  return value - V{};
}

template <class V>
HWY_INLINE V load(const void* place) {
  V value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <class V>
HWY_INLINE void store(V value, void* place) {
  std::memcpy(place, &value, sizeof value);
}

template <class V, int... lane>
HWY_INLINE V lane_numbers(std::integer_sequence<int, lane...> /*lanes*/) {
  return V{static_cast<WordOf<V>>(lane)...};
}
template <class V>
HWY_INLINE V lane_numbers() {
  return lane_numbers<V>(std::make_integer_sequence<int, lanes_of<V>>());
}

// Lane i of the result is lane picks[i] of `low` followed by `high`.
template <auto picks, class V, int... lane>
HWY_INLINE V shuffle(V low, V high, std::integer_sequence<int, lane...> /*lanes*/) {
  return __builtin_shufflevector(low, high, std::integral_constant<int, picks[lane]>::value...);
}
template <auto picks, class V>
HWY_INLINE V shuffle(V low, V high) {
  return shuffle<picks>(low, high, std::make_integer_sequence<int, lanes_of<V>>());
}

template <int distance, class V, int... lane>
HWY_INLINE V swap_lanes(V values, std::integer_sequence<int, lane...> /*lanes*/) {
  return __builtin_shufflevector(values, values, (lane ^ distance)...);
}

struct Greatest {
  template <class V>
  HWY_INLINE V operator()(V a, V b) const {
    return a > b ? a : b;
  }
};
struct Sum {
  template <class V>
  HWY_INLINE V operator()(V a, V b) const {
    return a + b;
  }
};

// Gives every lane the combination of all, the farthest lanes first.
template <class Combine, class V, int distance = lanes_of<V> / 2>
HWY_INLINE V fold(V values) {
  values = Combine()(values,
                     swap_lanes<distance>(values, std::make_integer_sequence<int, lanes_of<V>>()));
  if constexpr (distance > 1) return fold<Combine, V, distance / 2>(values);
  return values;
}

template <class V>
HWY_INLINE bool any(V bits) {
#if HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(V) == 64) return _mm512_test_epi64_mask(__m512i(bits), __m512i(bits)) != 0;
#endif
#if HWY_TARGET <= HWY_AVX2
  if constexpr (sizeof(V) == 32) return _mm256_testz_si256(__m256i(bits), __m256i(bits)) == 0;
#endif
  const auto halves = Vector<uint64_t, sizeof(V) / 8>(bits);
  return (halves[0] | halves[1]) != 0;
}

// Any bitwise function of three vectors, as one instruction where there is one.
#if HWY_TARGET <= HWY_AVX3
template <int table, class V>
HWY_INLINE V by_truth_table(V a, V b, V c) {
  if constexpr (sizeof(V) == 64) {
    return V(_mm512_ternarylogic_epi32(__m512i(a), __m512i(b), __m512i(c), table));
  } else if constexpr (sizeof(V) == 32) {
    return V(_mm256_ternarylogic_epi32(__m256i(a), __m256i(b), __m256i(c), table));
  } else {
    return V(_mm_ternarylogic_epi32(__m128i(a), __m128i(b), __m128i(c), table));
  }
}
#define PB_SIZES_BITWISE(name, function)                                   \
  template <class V>                                                       \
  HWY_INLINE V name(V first, V second, V third) {                          \
    constexpr int a = 0xF0, b = 0xCC, c = 0xAA, table = (function) & 0xFF; \
    return by_truth_table<table>(first, second, third);                    \
  }
#else
#define PB_SIZES_BITWISE(name, function) \
  template <class V>                     \
  HWY_INLINE V name(V a, V b, V c) {     \
    return function;                     \
  }
#endif
PB_SIZES_BITWISE(in_any, a | b | c)
PB_SIZES_BITWISE(in_all, (a & b) & c)
PB_SIZES_BITWISE(with_common, a | (b & c))
PB_SIZES_BITWISE(with_difference, a | (b ^ c))
PB_SIZES_BITWISE(without_then_with, (a & ~b) | c)
#undef PB_SIZES_BITWISE

#if HWY_TARGET != HWY_SCALAR
template <class V>
using HighwayVector = hn::Vec<hn::FixedTag<WordOf<V>, lanes_of<V>>>;

template <class V>
HWY_INLINE HighwayVector<V> to_highway(V words) {
  return __builtin_bit_cast(HighwayVector<V>, words);
}
#endif

// The digits if there is just one, else none. ../vectors-inl.hpp explains the subtraction.
template <class V>
HWY_INLINE V if_single(V digits) {
  const V below = digits - 1;
#if HWY_TARGET != HWY_SCALAR
  if constexpr (sizeof(WordOf<V>) == 2) {
    return __builtin_bit_cast(V, hn::SaturatedSub(to_highway(digits ^ below), to_highway(below)));
  }
#endif
  return (digits & below) == 0 ? digits : V{};
}

// The digits that are `wanted`, or all of them where that would leave none.
template <class V>
HWY_INLINE V preferring(V digits, V wanted) {
#if HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(V) == 64 && sizeof(WordOf<V>) == 4) {
    const auto all = __m512i(digits), some = __m512i(wanted);
    return V(_mm512_mask_and_epi32(all, _mm512_test_epi32_mask(all, some), all, some));
  }
#endif
  const V left = digits & wanted;
#if HWY_TARGET == HWY_AVX2
  return left | (digits & V(left == 0));
#else
  return left == 0 ? digits : left;
#endif
}

template <class V>
HWY_INLINE SignedOf<V> size_of(V digits) {
#if HWY_TARGET == HWY_AVX2
  // Two multiplications sum a word's bytes in less than half of Highway's shifts and masks.
  if constexpr (sizeof(V) == 32 && (sizeof(WordOf<V>) == 2 || sizeof(WordOf<V>) == 4)) {
    const __m256i pairs =
        _mm256_maddubs_epi16(__m256i(size_of(Vector<uint8_t, 32>(digits))), _mm256_set1_epi8(1));
    if constexpr (sizeof(WordOf<V>) == 2) return SignedOf<V>(pairs);
    return SignedOf<V>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
#endif
#if HWY_TARGET != HWY_SCALAR
  return __builtin_bit_cast(SignedOf<V>, hn::PopulationCount(to_highway(digits)));
#else
  using Word = WordOf<V>;
  digits -= digits >> 1 & static_cast<Word>(0x5555'5555'5555'5555);
  const V pairs = splat<V>(static_cast<Word>(0x3333'3333'3333'3333));
  digits = (digits & pairs) + (digits >> 2 & pairs);
  digits = (digits + (digits >> 4)) & static_cast<Word>(0x0F0F'0F0F'0F0F'0F0F);
  for (size_t shift = 8; shift < 8 * sizeof(Word); shift *= 2) digits += digits >> shift;
  return SignedOf<V>(digits & 127);
#endif
}

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// What the kernels know of a grid's shape: at compile time for the usual ones, else at run time.
//
// Only one thing crosses lanes. Given a set for each box, others_in_band() gives each box the union
// over the other boxes of its band, and others_in_stack() that over its stack. A band has as many
// boxes as a box has rows.
#if defined(PB_SIZES_GEOMETRY) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_SIZES_GEOMETRY
#undef PB_SIZES_GEOMETRY
#else
#define PB_SIZES_GEOMETRY
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "strategies/sudoku/lanes/sizes/layout.hpp"
#include "strategies/sudoku/lanes/sizes/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {

// The vectors for sides up to `longest`.
template <int longest>
struct Vectors {
  using Word = std::conditional_t<(longest <= 16), uint16_t,
                                  std::conditional_t<(longest <= 32), uint32_t, uint64_t>>;
  static constexpr int lanes =
      std::clamp<int>(std::bit_ceil<unsigned>(longest) * sizeof(Word), 16, widest_bytes) /
      sizeof(Word);
  using V = Vector<Word, lanes>;
};

template <int box_height, int box_width>
class FixedGeometry : public Vectors<box_height * box_width> {
 public:
  static constexpr int longest_side = box_height * box_width;
  using Vectors<longest_side>::lanes;
  using typename Vectors<longest_side>::V;
  using typename Vectors<longest_side>::Word;

  static constexpr int most_parts = (longest_side - 1) / lanes + 1;
  static constexpr int most_rows = box_height, most_columns = box_width;
  using Boxes = std::array<V, most_parts>;

  explicit FixedGeometry(Shape /*shape*/) {}

  static constexpr int height() { return box_height; }
  static constexpr int width() { return box_width; }
  static constexpr int side() { return longest_side; }
  static constexpr int parts() { return most_parts; }

  HWY_INLINE static Boxes others_in_band(const Boxes& sets) { return others<true>(sets); }
  HWY_INLINE static Boxes others_in_stack(const Boxes& sets) { return others<false>(sets); }

 private:
  using Picks = std::array<int, lanes>;

  // The box that lies `step` further on, in a circle. A lane without a box stays as it is.
  struct Source {
    int part, lane;
  };
  static constexpr Source source_of(bool in_band, int step, int part, int lane) {
    const int box = part * lanes + lane;
    if (box >= side()) return {part, lane};
    const int source = in_band ? box - box % box_height + (box + step) % box_height
                               : (box + step * box_height) % side();
    return {source / lanes, source % lanes};
  }

  // A part of a rotation is gathered from its sources in turn, each by one shuffle.
  struct Gathering {
    int count = 0;
    std::array<int, most_parts> parts{};
    std::array<Picks, most_parts> picks{};  // For what is gathered so far, followed by the source.
  };
  static constexpr Gathering plan(bool in_band, int step, int part) {
    Gathering gathering;
    for (int from = 0; from < most_parts; ++from) {
      bool is_used = false;
      Picks picks{};
      for (int lane = 0; lane < lanes; ++lane) {
        const Source source = source_of(in_band, step, part, lane);
        const bool is_first = gathering.count == 1 && source.part == gathering.parts[0];
        picks[lane] = source.part == from ? lanes + source.lane : is_first ? source.lane : lane;
        is_used |= source.part == from;
      }
      if (!is_used) continue;
      gathering.parts[gathering.count] = from;
      gathering.picks[gathering.count++] = picks;
    }
    return gathering;
  }

  template <bool in_band, int step, int part, int count = plan(in_band, step, part).count>
  HWY_INLINE static V gather(const Boxes& sets) {
    constexpr Gathering gathering = plan(in_band, step, part);
    constexpr Picks picks = gathering.picks[count - 1];
    const V last = sets[gathering.parts[count - 1]];
    if constexpr (count <= 2) {
      return shuffle<picks>(sets[gathering.parts[0]], last);
    } else {
      return shuffle<picks>(gather<in_band, step, part, count - 1>(sets), last);
    }
  }

  template <bool in_band, int step, int... part>
  HWY_INLINE static Boxes with_rotated(const Boxes& base, const Boxes& sets,
                                       std::integer_sequence<int, part...> /*parts*/) {
    return {(base[part] | gather<in_band, step, part>(sets))...};
  }
  template <bool in_band, int step>
  HWY_INLINE static Boxes with_rotated(const Boxes& base, const Boxes& sets) {
    return with_rotated<in_band, step>(base, sets, std::make_integer_sequence<int, most_parts>());
  }

  // Unions of neighbouring pairs halve the rotations that are needed.
  template <bool in_band>
  HWY_INLINE static Boxes others(const Boxes& sets) {
    constexpr int boxes = in_band ? box_height : box_width;
    static_assert(boxes <= 6);
    Boxes result = with_rotated<in_band, 1>({}, sets);
    if constexpr (boxes == 3) result = with_rotated<in_band, 2>(result, sets);
    if constexpr (boxes >= 4) {
      const Boxes pairs = with_rotated<in_band, 1>(sets, sets);
      if constexpr (boxes == 5) result = with_rotated<in_band, 1>({}, pairs);
      if constexpr (boxes == 6) result = with_rotated<in_band, 2>(result, pairs);
      result = with_rotated<in_band, boxes - 2>(result, pairs);
    }
    return result;
  }
};

// Rotates by storing the sets, and loading them again at an offset.
template <int longest>
class LooseGeometry : public Vectors<longest> {
 public:
  static constexpr int longest_side = longest;
  using Vectors<longest>::lanes;
  using typename Vectors<longest>::V;
  using typename Vectors<longest>::Word;

  static constexpr int most_parts = (longest - 1) / lanes + 1;
  static constexpr int most_rows = default_shape(49)->box_height, most_columns = longest / 2;
  using Boxes = std::array<V, most_parts>;

  explicit LooseGeometry(Shape shape) : shape_(shape) {}

  int height() const { return shape_.box_height; }
  int width() const { return shape_.box_width; }
  int side() const { return shape_.side(); }
  int parts() const { return most_parts == 1 ? 1 : (side() - 1) / lanes + 1; }

  Boxes others_in_band(const Boxes& sets) const {
    Word words[most_rows + most_parts * lanes + most_rows] = {};
    for (int part = 0; part < parts(); ++part) store(sets[part], words + most_rows + part * lanes);
    Boxes result = sets;
    for (int part = 0; part < parts(); ++part) {
      const Word* const own = words + most_rows + part * lanes;
      const auto before = load<SignedOf<V>>(&boxes_before[height()][part * lanes]);
      V others{};
      for (int step = 1; step < height(); ++step) {
        others = with_common(others, load<V>(own - step), V(before >= splat<SignedOf<V>>(step)));
        others = with_common(others, load<V>(own + step),
                             V(before < splat<SignedOf<V>>(height() - step)));
      }
      result[part] = others;
    }
    return result;
  }

  Boxes others_in_stack(const Boxes& sets) const {
    Word words[2 * most_parts * lanes];
    for (const int start : {0, side()}) {
      for (int part = 0; part < parts(); ++part) store(sets[part], words + start + part * lanes);
    }
    Boxes result = sets;
    for (int part = 0; part < parts(); ++part) {
      V others{};
      for (int step = height(); step < side(); step += height()) {
        others |= load<V>(words + part * lanes + step);
      }
      result[part] = others;
    }
    return result;
  }

 private:
  // By the height of a box, then by box: how many come before it in its band.
  static constexpr auto boxes_before = [] {
    std::array<std::array<Word, most_parts * lanes>, most_rows + 1> counts{};
    for (int boxes = 1; boxes <= most_rows; ++boxes) {
      for (int box = 0; box < most_parts * lanes; ++box) counts[boxes][box] = box % boxes;
    }
    return counts;
  }();

  Shape shape_;
};

// Every digit in the lanes that hold a box, and none in the others.
template <class Geometry>
HWY_INLINE typename Geometry::V all_digits_of(const Geometry& geometry, int part) {
  using V = typename Geometry::V;
  const int boxes = geometry.side() - part * Geometry::lanes;
  return V(lane_numbers<SignedOf<V>>() < splat<SignedOf<V>>(boxes)) &
         splat<V>((Digits{1} << geometry.side()) - 1);
}

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

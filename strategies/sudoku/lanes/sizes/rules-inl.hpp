// Deduction, a box to a lane. A segment is what a box shares with a row or a column.
//
// Within boxes: a cell with one digit takes it from the others, and a digit that is tied to one row
// and one column of its box fills their common cell.
//
// Between boxes: a digit that a segment must hold leaves the other segments of its box and of its
// line, and a segment of k cells holds exactly k digits. That covers locked candidates, and singles
// in rows and columns.
//
// A node counts as stuck once its segments stand still. A rare single may be left then, for the
// next guess to find; but a node is never called solved before a round has checked all of it.
#if defined(PB_SIZES_RULES) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_SIZES_RULES
#undef PB_SIZES_RULES
#else
#define PB_SIZES_RULES
#endif

#include "strategies/sudoku/lanes/sizes/geometry-inl.hpp"
#include "strategies/sudoku/lanes/sizes/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE {

// The union of a few sets, three at a time. A chain of single unions would be slower by its
// latency.
template <class V>
HWY_INLINE V union_of(const V* sets, int count, int stride = 1) {
  V all = count % 2 == 0 ? sets[0] | sets[stride] : sets[0];
  for (int at = 2 - count % 2; at < count; at += 2) {
    all = in_any(all, sets[at * stride], sets[(at + 1) * stride]);
  }
  return all;
}

template <class Geometry>
class Rules {
 public:
  explicit Rules(Shape shape) : geometry_(shape) {}

  HWY_INLINE Outcome settle(const Node& from, Node& to, uint64_t& rounds) {
    const auto* cells = reinterpret_cast<const V*>(from.data());
    auto* const result = reinterpret_cast<V*>(to.data());
    for (int part = 0; part < geometry_.parts(); ++part) {
      for (int row = 0; row < geometry_.height(); ++row) rows_[row][part] = ~V{};
      for (int column = 0; column < geometry_.width(); ++column) columns_[column][part] = ~V{};
      cornered_[part] = V{};
    }
    for (;; cells = result) {
      ++rounds;
      Signs signs;
      for (int part = 0; part < geometry_.parts(); ++part) {
        const int start = part * geometry_.side();
        deduce_within_boxes(part, cells + start, result + start, signs);
      }
      const Boxes tied_to_rows = narrow_segments<true>(rows_, signs);
      const Boxes tied_to_columns = narrow_segments<false>(columns_, signs);
      V unplaced{};
      for (int part = 0; part < geometry_.parts(); ++part) {
        cornered_[part] = tied_to_rows[part] & tied_to_columns[part];
        signs.changed = without_then_with(cornered_[part], placed_[part], signs.changed);
        unplaced = with_difference(unplaced, placed_[part], all_digits_of(geometry_, part));
      }
      if (any(signs.broken)) return Outcome::dead;
      if (!any(signs.changed)) return any(unplaced) ? Outcome::stuck : Outcome::solved;
    }
  }

 private:
  using V = typename Geometry::V;
  using Boxes = typename Geometry::Boxes;

  // Each is set somewhere if a round has found that.
  struct Signs {
    V broken{}, changed{};
  };

  // First applies what the segments have shown, and at the end makes them the unions of their
  // cells.
  HWY_INLINE void deduce_within_boxes(int part, const V* from, V* to, Signs& signs) {
    const int height = geometry_.height(), width = geometry_.width();
    V cells[Geometry::longest_side], singles[Geometry::longest_side];
    V by_row[Geometry::most_rows] = {};
    for (int row = 0; row < height; ++row) {
      for (int column = 0; column < width; ++column) {
        const int place = row * width + column;
        const V allowed = in_all(from[place], rows_[row][part], columns_[column][part]);
        singles[place] = if_single(cells[place] = preferring(allowed, cornered_[part]));
      }
      by_row[row] = union_of(singles + row * width, width);
    }
    const V placed = placed_[part] = union_of(by_row, height);
    V least = ~V{};
    for (int row = 0; row < height; ++row) {
      V least_in_row = ~V{};
      for (int column = 0; column < width; ++column) {
        const int place = row * width + column;
        const V digits = without_then_with(cells[place], placed, singles[place]);
        to[place] = cells[place] = digits;
        least_in_row = digits < least_in_row ? digits : least_in_row;
      }
      least = least_in_row < least ? least_in_row : least;
      rows_[row][part] = union_of(cells + row * width, width);
    }
    for (int column = 0; column < width; ++column) {
      columns_[column][part] = union_of(cells + column, height, width);
    }
    signs.broken = with_common(signs.broken, V(least == 0), all_digits_of(geometry_, part));
    signs.broken = without_then_with(cornered_[part], placed, signs.broken);
  }

  template <bool of_rows>
  HWY_INLINE Boxes others_in_line(const Boxes& sets) const {
    return of_rows ? geometry_.others_in_band(sets) : geometry_.others_in_stack(sets);
  }

  // `segments` holds the digits that each may have, by its line within the box. Returns the digits
  // that are left with one segment of their box.
  template <bool of_rows, size_t most_lines>
  HWY_INLINE Boxes narrow_segments(Boxes (&segments)[most_lines], Signs& signs) const {
    const int lines = of_rows ? geometry_.height() : geometry_.width();
    const int parts = geometry_.parts();
    const auto length = splat<SignedOf<V>>(of_rows ? geometry_.width() : geometry_.height());
    Boxes twice, tied{};
    V broken{}, changed{};
    for (int part = 0; part < parts; ++part) {
      V once = segments[0][part];
      twice[part] = V{};
      for (int line = 1; line < lines; ++line) {
        twice[part] = with_common(twice[part], once, segments[line][part]);
        once |= segments[line][part];
      }
      if constexpr (of_rows) broken = with_difference(broken, once, all_digits_of(geometry_, part));
      broken = with_common(broken, placed_[part], twice[part]);
    }
    Boxes needed[most_lines], taken[most_lines];
    for (int line = 0; line < lines; ++line) {
      const Boxes elsewhere = others_in_line<of_rows>(segments[line]);
      Boxes owned{};
      for (int part = 0; part < parts; ++part) {
        const V possible = segments[line][part];
        owned[part] = size_of(possible) == length ? possible : possible & ~twice[part];
        needed[line][part] =
            without_then_with(all_digits_of(geometry_, part), elsewhere[part], owned[part]);
        tied[part] |= needed[line][part];
      }
      taken[line] = others_in_line<of_rows>(owned);
    }
    for (int line = 0; line < lines; ++line) {
      for (int part = 0; part < parts; ++part) {
        const V before = segments[line][part], must = needed[line][part];
        const V possible = before & ~taken[line][part];
        const auto count = size_of(must);
        broken |= without_then_with(must, possible, V(count > length));
        const V after = possible & (count == length ? must : must | ~tied[part]);
        changed = with_difference(changed, before, after);
        segments[line][part] = after;
      }
    }
    signs.broken |= broken;
    signs.changed |= changed;
    return tied;
  }

  Geometry geometry_;
  Boxes rows_[Geometry::most_rows], columns_[Geometry::most_columns];
  Boxes placed_;    // The digits that a cell of the box has to itself.
  Boxes cornered_;  // The digits that are tied to one row and one column of the box.
};

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

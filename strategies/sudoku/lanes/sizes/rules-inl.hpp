// Deduction, a box to a lane. A round has two halves.
//
// Within boxes: a cell with one digit takes it from the others, and a digit with one place fills
// it.
//
// Between boxes: a segment is what a box shares with a row or a column. A digit that a segment must
// hold leaves the other segments of its box and of its line, and a segment of k cells holds exactly
// k digits. That covers singles in rows and columns, and locked candidates.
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
    }
    for (;; cells = result) {
      ++rounds;
      Signs signs;
      for (int part = 0; part < geometry_.parts(); ++part) {
        const int start = part * geometry_.side();
        deduce_within_boxes(part, cells + start, result + start, signs);
      }
      narrow_segments<true>(rows_, signs);
      narrow_segments<false>(columns_, signs);
      if (any(signs.broken)) return Outcome::dead;
      if (!any(signs.changed)) return any(signs.open) ? Outcome::stuck : Outcome::solved;
    }
  }

 private:
  using V = typename Geometry::V;
  using Boxes = typename Geometry::Boxes;

  // Each is set somewhere if a round has found that.
  struct Signs {
    V broken{}, changed{}, open{};
  };

  // Also keeps each cell within what its segments allow, and then makes those the unions of their
  // cells again.
  HWY_INLINE void deduce_within_boxes(int part, const V* from, V* to, Signs& signs) {
    const int height = geometry_.height(), width = geometry_.width();
    V cells[Geometry::longest_side], singles[Geometry::longest_side];
    V placed{};
    for (int row = 0; row < height; ++row) {
      for (int column = 0; column < width; ++column) {
        const int place = row * width + column;
        cells[place] = in_all(from[place], rows_[row][part], columns_[column][part]);
        placed |= singles[place] = if_single(cells[place]);
      }
    }
    V once{}, twice{}, least = ~V{};
    for (int row = 0; row < height; ++row) {
      for (int place = row * width; place < (row + 1) * width; ++place) {
        const V digits = cells[place] = without_then_with(cells[place], placed, singles[place]);
        twice = with_common(twice, once, digits);
        once |= digits;
        least = digits < least ? digits : least;
      }
    }
    const V all = all_digits_of(geometry_, part);
    signs.broken |= with_common((once ^ all) | (placed & twice), V(least == 0), all);
    signs.open = with_difference(signs.open, placed, all);

    V in_column[Geometry::most_columns];
    for (int column = 0; column < width; ++column) in_column[column] = V{};
    for (int row = 0; row < height; ++row) {
      V in_row{};
      for (int column = 0; column < width; ++column) {
        const int place = row * width + column;
        const V digits = preferring(cells[place], ~twice);
        signs.changed = with_difference(signs.changed, digits, from[place]);
        to[place] = digits;
        in_row |= digits;
        in_column[column] |= digits;
      }
      rows_[row][part] = in_row;
    }
    for (int column = 0; column < width; ++column) columns_[column][part] = in_column[column];
  }

  template <bool of_rows>
  HWY_INLINE Boxes others_in_line(const Boxes& sets) const {
    return of_rows ? geometry_.others_in_band(sets) : geometry_.others_in_stack(sets);
  }

  // `segments` holds the digits that each may have, by its line within the box.
  template <bool of_rows, size_t most_lines>
  HWY_INLINE void narrow_segments(Boxes (&segments)[most_lines], Signs& signs) const {
    const int lines = of_rows ? geometry_.height() : geometry_.width();
    const int parts = geometry_.parts();
    const auto length = splat<SignedOf<V>>(of_rows ? geometry_.width() : geometry_.height());
    Boxes twice, needed_in_box;
    for (int part = 0; part < parts; ++part) {
      V once = segments[0][part];
      twice[part] = needed_in_box[part] = V{};
      for (int line = 1; line < lines; ++line) {
        twice[part] = with_common(twice[part], once, segments[line][part]);
        once |= segments[line][part];
      }
    }
    Boxes needed[most_lines], taken[most_lines];
    for (int line = 0; line < lines; ++line) {
      const Boxes elsewhere = others_in_line<of_rows>(segments[line]);
      for (int part = 0; part < parts; ++part) {
        const V possible = segments[line][part];
        const V owned = size_of(possible) == length ? possible : possible & ~twice[part];
        needed[line][part] =
            without_then_with(all_digits_of(geometry_, part), elsewhere[part], owned);
        needed_in_box[part] |= needed[line][part];
      }
      taken[line] = others_in_line<of_rows>(needed[line]);
    }
    for (int line = 0; line < lines; ++line) {
      for (int part = 0; part < parts; ++part) {
        const V before = segments[line][part], must = needed[line][part];
        const V possible = before & ~taken[line][part];
        const auto count = size_of(must);
        signs.broken |= without_then_with(must, possible, V(count > length));
        const V after = possible & (count == length ? must : must | ~needed_in_box[part]);
        signs.changed = with_difference(signs.changed, before, after);
        segments[line][part] = after;
      }
    }
  }

  Geometry geometry_;
  Boxes rows_[Geometry::most_rows], columns_[Geometry::most_columns];
};

}  // namespace puzzlebench::sudoku::lanes::sizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

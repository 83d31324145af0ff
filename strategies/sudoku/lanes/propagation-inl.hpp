// Deduction. A sweep visits the nine boxes and updates each in place, so a later box already sees
// what an earlier one found. All nine digits are handled by the same bitwise operation, and all
// geometry lies in which vector is addressed: there is no shuffle, table or branch.
//
// Invariant: a rule only removes candidates, and never one that belongs to a solution.
#if defined(PB_LANES_PROPAGATION) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_PROPAGATION
#undef PB_LANES_PROPAGATION
#else
#define PB_LANES_PROPAGATION
#endif

#include "strategies/sudoku/lanes/geometry.hpp"
#include "strategies/sudoku/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

using BoxCells = Vector[box_cells];

// The digits that are still possible in each row and each column of a box.
struct Triads {
  Vector rows[3];
  Vector columns[3];
};

struct Block {
  Cells cells;
  Triads triads[box_count];
};

HWY_INLINE void load_box(const Block& block, const Box& box, BoxCells& cells) {
  const Vector* const first = block.cells + box.first_cell;
  for (int i = 0; i < box_cells; ++i) cells[i] = first[offset_in_box(i)];
}

HWY_INLINE Triads triads_of(const BoxCells& cells) {
  Triads triads;
  for (int i = 0; i < 3; ++i) {
    triads.rows[i] = hn::Or3(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]);
    triads.columns[i] = hn::Or3(cells[i], cells[i + 3], cells[i + 6]);
  }
  return triads;
}

HWY_INLINE void store_triads(const Triads& triads, Triads& place) {
  for (int i = 0; i < 3; ++i) {
    place.rows[i] = triads.rows[i];
    place.columns[i] = triads.columns[i];
  }
}

HWY_INLINE void store_box(const BoxCells& cells, const Box& box, Block& block) {
  Vector* const first = block.cells + box.first_cell;
  for (int i = 0; i < box_cells; ++i) first[offset_in_box(i)] = cells[i];
  store_triads(triads_of(cells), block.triads[box.index]);
}

HWY_INLINE Vector digits_of(const Triads& triads) {
  return hn::Or3(triads.rows[0], triads.rows[1], triads.rows[2]);
}

inline HWY_NOINLINE void compute_triads(Block& block) {
  for (const Box& box : boxes) {
    BoxCells cells;
    load_box(block, box, cells);
    store_triads(triads_of(cells), block.triads[box.index]);
  }
}

// Turns givens, with 0 for a blank, into candidates: a blank takes what no peer was given.
inline HWY_NOINLINE void fill_blanks(Block& block) {
  Triads given[box_count];
  for (const Box& box : boxes) {
    BoxCells cells;
    load_box(block, box, cells);
    store_triads(triads_of(cells), given[box.index]);
  }
  for (const Box& box : boxes) {
    const Vector free_in_box = digits_of(given[box.index]) ^ splat(all_digits);
    Triads free;
    for (int i = 0; i < 3; ++i) {
      const Vector in_row = given[box.in_band[0]].rows[i] | given[box.in_band[1]].rows[i];
      free.rows[i] = without(free_in_box, in_row);
      free.columns[i] = given[box.in_stack[0]].columns[i] | given[box.in_stack[1]].columns[i];
    }
    BoxCells cells;
    load_box(block, box, cells);
    for (int i = 0; i < box_cells; ++i) {
      const Vector unseen = without(free.rows[i / 3], free.columns[i % 3]);
      cells[i] = cells[i] | hn::IfThenElseZero(is_empty(cells[i]), unseen);
    }
    store_box(cells, box, block);
  }
}

// A digit may lie in a line of this box only if the other two boxes can cover the other two lines:
//
//     this   a    b          this   a    b
//    | d  |    |    |       | d  |    |    |      This one test is elimination along rows and
//    |    | d  |    |  or   |    |    | d  |      columns, pointing and claiming.
//    |    |    | d  |       |    | d  |    |
HWY_INLINE Vector allowed_in_line(int line, const Vector (&a)[3], const Vector (&b)[3]) {
  return hn::OrAnd(a[next(line)] & b[previous(line)], a[previous(line)], b[next(line)]);
}

HWY_INLINE void apply_neighbours(const Block& block, const Box& box, BoxCells& cells) {
  const Triads* const triads = block.triads;
  Vector in_column[3];
  for (int i = 0; i < 3; ++i) {
    in_column[i] =
        allowed_in_line(i, triads[box.in_stack[0]].columns, triads[box.in_stack[1]].columns);
  }
  for (int row = 0; row < 3; ++row) {
    const Vector in_row =
        allowed_in_line(row, triads[box.in_band[0]].rows, triads[box.in_band[1]].rows);
    for (int i = 0; i < 3; ++i) cells[3 * row + i] = cells[3 * row + i] & in_row & in_column[i];
  }
}

// What each of three parallel triads loses because a triad holds exactly three digits:
//   - a triad with only three candidates owns them, and the other two lose them;
//   - three digits that fit nowhere else fill a triad, and it loses all others.
HWY_INLINE void triad_losses(const Vector (&triads)[3], Vector (&losses)[3]) {
  Vector owned[3];
  for (int i = 0; i < 3; ++i) {
    const Vector past_third = without_lowest(without_lowest(without_lowest(triads[i])));
    owned[i] = hn::IfThenElseZero(is_empty(past_third), triads[i]);
  }
  for (int i = 0; i < 3; ++i) {
    const Vector elsewhere = triads[next(i)] | triads[previous(i)];
    const Vector past_second = without_lowest(without_lowest(without(triads[i], elsewhere)));
    const Vector crowded_out = hn::IfThenZeroElse(is_empty(past_second), elsewhere);
    losses[i] = hn::Or3(owned[next(i)], owned[previous(i)], crowded_out);
  }
}

HWY_INLINE void apply_triad_rules(BoxCells& cells) {
  const Triads triads = triads_of(cells);
  Triads losses;
  triad_losses(triads.rows, losses.rows);
  triad_losses(triads.columns, losses.columns);
  for (int i = 0; i < box_cells; ++i) {
    cells[i] = without(cells[i], losses.rows[i / 3] | losses.columns[i % 3]);
  }
}

// A digit with one place in the box takes that cell. Returns non-zero where two need the same one.
HWY_INLINE Vector apply_hidden_singles(BoxCells& cells) {
  const Triads triads = triads_of(cells);
  const Vector repeated = in_two_of(triads.rows[0], triads.rows[1], triads.rows[2]) |
                          in_two_of(triads.columns[0], triads.columns[1], triads.columns[2]);
  Vector clash = hn::Zero(words);
  for (Vector& cell : cells) {
    const Vector hidden = without(cell, repeated);
    cell = hidden | hn::IfThenElseZero(is_empty(hidden), cell);
    clash = hn::OrAnd(clash, hidden, minus_one(hidden));
  }
  return clash;
}

struct Singles {
  Vector digits;
  Vector sum;  // Differs from `digits` when two cells hold the same one.
};

// A cell with one candidate takes it from the rest of the box.
HWY_INLINE Singles apply_naked_singles(BoxCells& cells) {
  BoxCells single;
  Singles singles{hn::Zero(words), hn::Zero(words)};
  for (int i = 0; i < box_cells; ++i) {
    single[i] = if_single(cells[i]);
    singles.digits = singles.digits | single[i];
    singles.sum = singles.sum + single[i];
  }
  for (int i = 0; i < box_cells; ++i) cells[i] = without(cells[i], singles.digits) | single[i];
  return singles;
}

// Returns the lanes that are solved. That a box has nine different singles is proof enough: of any
// two boxes in a band or stack, the later was filtered against the final triads of the earlier.
template <bool with_triad_rules>
HWY_NOINLINE LaneSet sweep(Block& block) {
  Vector placed_everywhere = splat(all_digits);
  for (const Box& box : boxes) {
    BoxCells cells;
    load_box(block, box, cells);
    apply_neighbours(block, box, cells);
    if constexpr (with_triad_rules) apply_triad_rules(cells);
    apply_hidden_singles(cells);
    placed_everywhere = placed_everywhere & apply_naked_singles(cells).digits;
    store_box(cells, box, block);
  }
  return lanes_where(placed_everywhere == splat(all_digits));
}

// A node is stuck once a sweep changes no more of its 27 row triads than this.
constexpr int stuck_changes = 1;

// A plain sweep that also tells what has become of each lane. Any one of its four tests for a dead
// node would do in the end, but without the others some unsolvable grids take exponential time.
inline HWY_NOINLINE Outcomes judging_sweep(Block& block) {
  Vector placed_everywhere = splat(all_digits);
  Vector possible_everywhere = splat(all_digits);
  Vector least_cell = splat(all_digits);
  Vector clash = hn::Zero(words);
  Vector changes = splat(3 * box_count);
  for (const Box& box : boxes) {
    BoxCells cells;
    load_box(block, box, cells);
    apply_neighbours(block, box, cells);
    clash = clash | apply_hidden_singles(cells);
    const Singles singles = apply_naked_singles(cells);
    clash = clash | (singles.sum ^ singles.digits);
    placed_everywhere = placed_everywhere & singles.digits;

    const Triads after = triads_of(cells);
    possible_everywhere = possible_everywhere & digits_of(after);
    for (const Vector& cell : cells) least_cell = hn::Min(least_cell, cell);
    for (int i = 0; i < 3; ++i) {
      // A true comparison is -1.
      changes = changes + hn::VecFromMask(words, after.rows[i] == block.triads[box.index].rows[i]);
    }
    store_box(cells, box, block);
  }
  const LaneSet solved = lanes_where(placed_everywhere == splat(all_digits));
  const LaneSet dead = lanes_where(is_empty(least_cell)) |
                       ~lanes_where(is_empty(clash | (possible_everywhere ^ splat(all_digits))));
  const LaneSet open = ~(solved | dead);
  const LaneSet changing = lanes_where(changes > splat(stuck_changes));
  return {.solved = solved, .dead = dead, .moving = open & changing, .stuck = open & ~changing};
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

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
using Lines = Vector[3];

// The digits that are still possible in each row and each column of a box.
struct Triads {
  Lines rows;
  Lines columns;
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

// Vector by vector, so that they go straight from their registers.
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

HWY_INLINE Vector in_any_of(const Lines& lines) { return hn::Or3(lines[0], lines[1], lines[2]); }

HWY_INLINE Vector in_two_of(const Lines& lines) {
  return hn::OrAnd(lines[0] & lines[1], lines[0] | lines[1], lines[2]);
}

inline HWY_NOINLINE void compute_triads(const Block& block, Triads* triads) {
  for (const Box& box : boxes) {
    BoxCells cells;
    load_box(block, box, cells);
    store_triads(triads_of(cells), triads[box.index]);
  }
}

// Turns givens, with 0 for a blank, into candidates: a blank takes what no peer was given.
inline HWY_NOINLINE void fill_blanks(Block& block) {
  Triads given[box_count];
  compute_triads(block, given);
  for (const Box& box : boxes) {
    const Vector free_in_box = in_any_of(given[box.index].rows) ^ splat(all_digits);
    Lines free_in_row;
    Lines given_in_column;
    for (int i = 0; i < 3; ++i) {
      const Vector given_in_row = given[box.in_band[0]].rows[i] | given[box.in_band[1]].rows[i];
      free_in_row[i] = without(free_in_box, given_in_row);
      given_in_column[i] = given[box.in_stack[0]].columns[i] | given[box.in_stack[1]].columns[i];
    }
    BoxCells cells;
    load_box(block, box, cells);
    for (int i = 0; i < box_cells; ++i) {
      const Vector unseen = without(free_in_row[i / 3], given_in_column[i % 3]);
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
HWY_INLINE Vector allowed_in_line(int line, const Lines& a, const Lines& b) {
  return hn::OrAnd(a[next(line)] & b[previous(line)], a[previous(line)], b[next(line)]);
}

// Narrows what three parallel triads may hold, since each holds exactly three digits:
//   - a triad with only three candidates owns them, and the other two lose them;
//   - three digits that fit nowhere else fill a triad, and it loses all others.
HWY_INLINE void apply_triad_rules(Lines& triads) {
  Lines owned;
  Lines kept;
  for (int i = 0; i < 3; ++i) {
    const Vector past_third = without_lowest(without_lowest(without_lowest(triads[i])));
    owned[i] = hn::IfThenElseZero(is_empty(past_third), triads[i]);
    const Vector confined = without(triads[i], triads[next(i)] | triads[previous(i)]);
    const Vector past_second = without_lowest(without_lowest(confined));
    kept[i] = hn::IfThenElse(is_empty(past_second), triads[i], confined);
  }
  for (int i = 0; i < 3; ++i) triads[i] = without(kept[i], owned[next(i)] | owned[previous(i)]);
}

// What a sweep applies besides the two rules that all have: the neighbours and naked singles.
enum class Rules { hidden_singles, triads };

// The digits that each row, or each column, of a box may keep. `a` and `b` are its neighbours.
template <Rules rules>
HWY_INLINE void allow_lines(const Lines& own, const Lines& a, const Lines& b, Lines& allowed) {
  for (int i = 0; i < 3; ++i) allowed[i] = allowed_in_line(i, a, b);
  if constexpr (rules == Rules::triads) {
    for (int i = 0; i < 3; ++i) allowed[i] = allowed[i] & own[i];
    apply_triad_rules(allowed);
  }
}

template <Rules rules>
HWY_INLINE void load_allowed(const Block& block, const Box& box, BoxCells& cells) {
  const Triads* const triads = block.triads;
  Triads allowed;
  allow_lines<rules>(triads[box.index].rows, triads[box.in_band[0]].rows,
                     triads[box.in_band[1]].rows, allowed.rows);
  allow_lines<rules>(triads[box.index].columns, triads[box.in_stack[0]].columns,
                     triads[box.in_stack[1]].columns, allowed.columns);
  load_box(block, box, cells);
  for (int i = 0; i < box_cells; ++i) {
    cells[i] = cells[i] & allowed.rows[i / 3] & allowed.columns[i % 3];
  }
}

// A digit with one place in the box takes that cell. Returns the digits that had several places.
HWY_INLINE Vector apply_hidden_singles(BoxCells& cells) {
  const Triads triads = triads_of(cells);
  const Vector repeated = in_two_of(triads.rows) | in_two_of(triads.columns);
  for (Vector& cell : cells) {
    const Vector hidden = without(cell, repeated);
    cell = hn::IfThenElse(is_empty(hidden), cell, hidden);
  }
  return repeated;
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
template <Rules rules>
HWY_NOINLINE LaneSet sweep(Block& block) {
  Vector placed_everywhere = splat(all_digits);
  for (const Box& box : boxes) {
    BoxCells cells;
    load_allowed<rules>(block, box, cells);
    if constexpr (rules == Rules::hidden_singles) apply_hidden_singles(cells);
    placed_everywhere = placed_everywhere & apply_naked_singles(cells).digits;
    store_box(cells, box, block);
  }
  return lanes_where(placed_everywhere == splat(all_digits));
}

// A node is stuck once a sweep changes no more of its 27 row triads than this. On puzzles that
// need guessing, 3 measured the same and 1 a few percent slower.
constexpr int stuck_changes = 2;

// A sweep of hidden singles that also judges each lane. A node is dead if, in some box,
//   - a digit is neither repeated nor placed: it has no cell, or shares its only one;
//   - a cell has no candidate; or
//   - two cells hold the same single.
// The first would do in the end. The others spare sparse unsolvable grids many guesses.
inline HWY_NOINLINE Outcomes judging_sweep(Block& block) {
  Vector placed_everywhere = splat(all_digits);
  Vector possible_everywhere = splat(all_digits);
  Vector least_cell = splat(all_digits);
  Vector clash = hn::Zero(words);
  Vector changes = splat(3 * box_count);
  for (const Box& box : boxes) {
    BoxCells cells;
    load_allowed<Rules::hidden_singles>(block, box, cells);
    const Vector repeated = apply_hidden_singles(cells);
    const Singles singles = apply_naked_singles(cells);
    placed_everywhere = placed_everywhere & singles.digits;
    possible_everywhere = possible_everywhere & (repeated | singles.digits);
    clash = clash | (singles.sum ^ singles.digits);
    for (const Vector& cell : cells) least_cell = hn::Min(least_cell, cell);

    const Triads after = triads_of(cells);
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

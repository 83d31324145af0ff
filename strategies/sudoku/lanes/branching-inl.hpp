// Guessing. The cell to split on has the fewest candidates (2, then 3, then any), and among those
// the digits that would remove the most candidates from nearly solved peers:
//
//   score(i) = sum over j in (i and its 20 peers) of weight(j) * |candidates(i) & candidates(j)|
//
// The sum is taken digit by digit. A word holds the counters of three digits, so three words, the
// groups, hold all nine:
//
//   bit       14 .. 10   9 .. 5    4 .. 0
//   group g  | g + 7   | g + 4   | g + 1 |
//
// A counter or a score that overflows can only spoil the choice, never an answer.
#if defined(PB_LANES_BRANCHING) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_BRANCHING
#undef PB_LANES_BRANCHING
#else
#define PB_LANES_BRANCHING
#endif

#include <array>

#include "strategies/sudoku/lanes/geometry.hpp"
#include "strategies/sudoku/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

constexpr int groups = 3;
constexpr int counter_bits = 5;
constexpr int counter_max = (1 << counter_bits) - 1;
constexpr int one_in_each_counter = 1 | 1 << counter_bits | 1 << 2 * counter_bits;

// Both by the number of candidates. Of twenty tables of weights tried on hard puzzles, none saved
// more than 2% of the guesses.
constexpr ByteTable weight_by_size{{0, 0, 3, 1, 1}};
constexpr ByteTable rank_by_size{{0, 0, 3, 2, 1, 1, 1, 1, 1, 1}};

// The best cell has the largest key:  | rank: 2 bits | score: 5 bits | cell: 7 bits |
constexpr int score_shift = 7;
constexpr int rank_shift = score_shift + counter_bits;
constexpr int cell_mask = (1 << score_shift) - 1;

// 1 in the counter of each candidate. The product moves bits 0, 3 and 6 by 0, 2 and 4 places.
HWY_INLINE Vector spread(Vector candidates, int group) {
  const Vector members = hn::ShiftRightSame(candidates, group) & splat(0b1001001);
  return times(members, 0b10101) & splat(one_in_each_counter);
}

// The sum of the three counters, if it fits one. The product gathers it in the top five bits.
HWY_INLINE Vector total(Vector counters) {
  return hn::ShiftRight<16 - counter_bits>(times(counters, one_in_each_counter << 1));
}

struct BoxWeights {
  Vector present[box_cells][groups];  // Each cell's candidates, spread.
  Vector rank[box_cells];
  Vector rows[3][groups];  // The weights of each triad's cells, summed by digit.
  Vector columns[3][groups];
};

HWY_INLINE void weigh_box(const Vector* HWY_RESTRICT first_cell, BoxWeights& HWY_RESTRICT box) {
#pragma GCC unroll 9
  for (int i = 0; i < box_cells; ++i) {
    Vector present[groups];
    for (int g = 0; g < groups; ++g) present[g] = spread(first_cell[offset_in_box(i)], g);
    const Vector size = total(present[0] + present[1] + present[2]);
    const Vector weight = look_up(weight_by_size, size);
    box.rank[i] = hn::ShiftLeft<rank_shift>(look_up(rank_by_size, size));
    for (int g = 0; g < groups; ++g) {
      const Vector weighted = present[g] * weight;
      box.present[i][g] = present[g];
      box.rows[i / 3][g] = i % 3 == 0 ? weighted : box.rows[i / 3][g] + weighted;
      box.columns[i % 3][g] = i / 3 == 0 ? weighted : box.columns[i % 3][g] + weighted;
    }
  }
}

// A cell's peers are its box, two more row triads and two more column triads.
HWY_INLINE Vector best_key_in_box(const BoxWeights* weights, const Box& box) {
  const BoxWeights& own = weights[box.index];
  Vector box_and_column[3][groups];
  for (int g = 0; g < groups; ++g) {
    const Vector in_box = own.rows[0][g] + own.rows[1][g] + own.rows[2][g];
    for (int i = 0; i < 3; ++i) {
      box_and_column[i][g] =
          in_box + weights[box.in_stack[0]].columns[i][g] + weights[box.in_stack[1]].columns[i][g];
    }
  }
  Vector best = hn::Zero(words);
#pragma GCC unroll 9
  for (int i = 0; i < box_cells; ++i) {
    Vector hits = hn::Zero(words);
    for (int g = 0; g < groups; ++g) {
      const Vector row =
          weights[box.in_band[0]].rows[i / 3][g] + weights[box.in_band[1]].rows[i / 3][g];
      hits = hits + ((row + box_and_column[i % 3][g]) & times(own.present[i][g], counter_max));
    }
    const Vector score = hn::ShiftLeft<score_shift>(total(hits));
    best = hn::Max(best, hn::Or3(own.rank[i], score, splat(offset_in_box(i))));
  }
  return best + splat(box.first_cell);
}

inline HWY_NOINLINE Vector choose_cells(const Cells& cells) {
  BoxWeights weights[box_count];
  for (const Box& box : boxes) weigh_box(cells + box.first_cell, weights[box.index]);
  Vector best = hn::Zero(words);
  for (const Box& box : boxes) best = hn::Max(best, best_key_in_box(weights, box));
  return best & splat(cell_mask);
}

// For each cell, a node that has every digit in the cell's peers and none elsewhere.
constexpr std::array<Node, cell_count> peers_of = [] {
  std::array<Node, cell_count> peers{};
  for (int a = 0; a < cell_count; ++a) {
    for (int b = 0; b < cell_count; ++b) peers[a].cells[b] = are_peers(a, b) ? all_digits : 0;
  }
  return peers;
}();

// `guess` takes the cell's lowest digit, and `node` keeps the rest. A digit that is now placed is
// cleared from the peers at once, which gives the next round a head start.
HWY_INLINE bool split(Node& node, int cell, Node& guess) {
  const Candidates rest = node.cells[cell] & (node.cells[cell] - 1);
  const Candidates lowest = node.cells[cell] ^ rest;
  if (rest == 0) return false;
  const Vector placed_in_guess = splat(lowest);
  const Vector placed_in_node = if_single(splat(rest));
  for (int first = 0; first < cell_count; first += lane_count) {
    const Vector cells = hn::Load(words, node.cells + first);
    const Vector peers = hn::Load(words, peers_of[cell].cells + first);
    hn::Store(without(cells, peers & placed_in_guess), words, guess.cells + first);
    hn::Store(without(cells, peers & placed_in_node), words, node.cells + first);
  }
  guess.cells[cell] = lowest;
  node.cells[cell] = rest;
  return true;
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

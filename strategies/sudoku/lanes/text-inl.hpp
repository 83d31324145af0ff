// Converts between characters and candidates. Text is transposed as it is, two characters to a
// word, and converted in the lanes: half the shuffles that moving candidates would take.
#if defined(PB_LANES_TEXT) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_TEXT
#undef PB_LANES_TEXT
#else
#define PB_LANES_TEXT
#endif

#include <algorithm>

#include "core/abi/plugin.h"
#include "strategies/sudoku/lanes/transposition-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

static_assert(tile_bytes <= PB_INPUT_PADDING, "the last tile reads past the end of a puzzle");

// The two bytes of a given's bit, by the low nibble of its character. That of '.' is 14.
constexpr ByteTable given_low_byte{{0, 1, 2, 4, 8, 16, 32, 64, 128}};
constexpr ByteTable given_high_byte{{0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

// A de Bruijn sequence: times each single bit, it has a different top nibble.
constexpr uint16_t de_bruijn = 0x09AF;
constexpr int top_nibble_shift = 12;

constexpr ByteTable character_by_hash = [] {
  ByteTable table{};
  for (int bit = 0; bit < 9; ++bit) {
    table.entries[static_cast<uint16_t>(de_bruijn << bit) >> top_nibble_shift] = '1' + bit;
  }
  return table;
}();

HWY_INLINE void parse_pair(Vector characters, Vector& first, Vector& second) {
  const Vector nibbles = characters & splat(0x0F0F);
  const Vector low = look_up(given_low_byte, nibbles);
  const Vector high = look_up(given_high_byte, nibbles);
  first = hn::OrAnd(hn::ShiftLeft<8>(high), low, splat(0x00FF));
  second = hn::OrAnd(hn::ShiftRight<8>(low), high, splat(0xFF00));
}

HWY_INLINE Vector hash(Vector digit) {
  return hn::ShiftRight<top_nibble_shift>(times(digit, de_bruijn));
}

// The character is in the low byte.
HWY_INLINE Vector print_one(Vector digit) { return look_up(character_by_hash, hash(digit)); }

HWY_INLINE Vector print_pair(Vector first, Vector second) {
  return look_up(character_by_hash, hash(first) | hn::ShiftLeft<8>(hash(second)));
}

// A given becomes its digit's bit, and a blank becomes 0.
inline HWY_NOINLINE void parse_lanes(const uint8_t* const* HWY_RESTRICT puzzles,
                                     Vector* HWY_RESTRICT givens) {
  for (int cell = 0; cell < last_cell; cell += tile_bytes) {
    Vector pairs[tile_words];
    load_tile(puzzles, cell, pairs);
    for (int i = 0; i < tile_words; ++i) {
      parse_pair(pairs[i], givens[cell + 2 * i], givens[cell + 2 * i + 1]);
    }
  }
  Vector past_the_end;
  parse_pair(load_word(puzzles, last_cell), givens[last_cell], past_the_end);
}

inline HWY_NOINLINE void print_lanes(const Vector* HWY_RESTRICT cells,
                                     uint8_t* const* HWY_RESTRICT witnesses) {
  for (int cell = 0; cell < last_cell; cell += tile_bytes) {
    Vector pairs[tile_words];
    for (int i = 0; i < tile_words; ++i) {
      pairs[i] = print_pair(cells[cell + 2 * i], cells[cell + 2 * i + 1]);
    }
    store_tile(pairs, witnesses, cell);
  }
  store_each<uint8_t>(print_one(cells[last_cell]), witnesses, last_cell);
}

// Here a vector holds neighbouring cells of one node. The last overlaps the one before it.
inline void print_node(const Node& node, uint8_t* witness) {
  const hn::Rebind<uint8_t, Words> characters;
  for (int next = 0; next < cell_count; next += lane_count) {
    const int cell = std::min(next, cell_count - lane_count);
    const Vector digits = hn::LoadU(words, node.cells + cell);
    hn::StoreU(hn::TruncateTo(characters, print_one(digits)), characters, witness + cell);
  }
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Moves 16-bit words between records in memory and the lanes of vectors, a tile at a time:
//
//   record 0:  a0 a1 a2 .. a7              tile[0]:  a0 b0 .. h0 | i0 j0 .. p0
//   record 1:  b0 b1 b2 .. b7              tile[1]:  a1 b1 .. h1 | i1 j1 .. p1
//      ...                        <-->       ...
//   record 15: p0 p1 p2 .. p7              tile[7]:  a7 b7 .. h7 | i7 j7 .. p7
//
// Block k (128 bits) of vector i is loaded from record 8k + i. An 8x8 transposition within each
// block does the rest, so no shuffle crosses a block and the code serves every vector width.
#if defined(PB_LANES_TRANSPOSITION) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_LANES_TRANSPOSITION
#undef PB_LANES_TRANSPOSITION
#else
#define PB_LANES_TRANSPOSITION
#endif

#include <cstring>

#include "strategies/sudoku/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE {

constexpr int tile_words = 8;
constexpr int tile_bytes = tile_words * sizeof(uint16_t);

#if HWY_TARGET == HWY_SCALAR

template <class Record>
HWY_INLINE void load_tile(Record* const* records, int offset, Vector* tile) {
  std::memcpy(static_cast<void*>(tile), reinterpret_cast<const uint8_t*>(records[0]) + offset,
              tile_bytes);
}

template <class Record>
HWY_INLINE void store_tile(const Vector* tile, Record* const* records, int offset) {
  std::memcpy(reinterpret_cast<uint8_t*>(records[0]) + offset, tile, tile_bytes);
}

#else

using Bytes = hn::Repartition<uint8_t, Words>;

// A perfect shuffle of the eight vectors. Three of them make a transposition.
HWY_INLINE void riffle(const Vector* from, Vector* to) {
  constexpr int half = tile_words / 2;
  for (int i = 0; i < half; ++i) {
    to[2 * i] = hn::InterleaveLower(words, from[i], from[i + half]);
    to[2 * i + 1] = hn::InterleaveUpper(words, from[i], from[i + half]);
  }
}

HWY_INLINE void transpose(const Vector* from, Vector* to) {
  Vector once[tile_words];
  Vector twice[tile_words];
  riffle(from, once);
  riffle(once, twice);
  riffle(twice, to);
}

// Block k comes from records[8k].
template <class Tag, class Record>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, Record* const* records, int offset) {
  if constexpr (hn::MaxLanes(Tag()) == tile_bytes) {
    return hn::LoadU(tag, reinterpret_cast<const uint8_t*>(records[0]) + offset);
  } else {
    const hn::Half<Tag> half;
    Record* const* const upper = records + hn::MaxLanes(half) / sizeof(uint16_t);
    return hn::Combine(tag, load_blocks(half, upper, offset), load_blocks(half, records, offset));
  }
}

template <class Tag, class Record>
HWY_INLINE void store_blocks(Tag tag, hn::Vec<Tag> blocks, Record* const* records, int offset) {
  if constexpr (hn::MaxLanes(Tag()) == tile_bytes) {
    hn::StoreU(blocks, tag, reinterpret_cast<uint8_t*>(records[0]) + offset);
  } else {
    const hn::Half<Tag> half;
    Record* const* const upper = records + hn::MaxLanes(half) / sizeof(uint16_t);
    store_blocks(half, hn::LowerHalf(half, blocks), records, offset);
    store_blocks(half, hn::UpperHalf(half, blocks), upper, offset);
  }
}

// `offset` counts bytes from the start of each record, and need not be aligned.
template <class Record>
HWY_INLINE void load_tile(Record* const* records, int offset, Vector* tile) {
  Vector rows[tile_words];
  for (int i = 0; i < tile_words; ++i) {
    rows[i] = hn::BitCast(words, load_blocks(Bytes(), records + i, offset));
  }
  transpose(rows, tile);
}

template <class Record>
HWY_INLINE void store_tile(const Vector* tile, Record* const* records, int offset) {
  Vector rows[tile_words];
  transpose(tile, rows);
  for (int i = 0; i < tile_words; ++i) {
    store_blocks(Bytes(), hn::BitCast(Bytes(), rows[i]), records + i, offset);
  }
}

#endif

// Whole tiles cover every cell but this one.
constexpr int last_cell = cell_count - 1;

// Reads a whole tile, and keeps its first word.
template <class Record>
HWY_INLINE Vector load_word(Record* const* records, int offset) {
  Vector tile[tile_words];
  load_tile(records, offset, tile);
  return tile[0];
}

// Writes each lane, cut down to a Value.
template <class Value, class Record>
HWY_INLINE void store_each(Vector values, Record* const* records, int offset) {
  HWY_ALIGN uint16_t lanes[lane_count];
  hn::Store(values, words, lanes);
  for (int lane = 0; lane < lane_count; ++lane) {
    std::memcpy(reinterpret_cast<uint8_t*>(records[lane]) + offset, &lanes[lane], sizeof(Value));
  }
}

inline HWY_NOINLINE void gather(Node* const* HWY_RESTRICT nodes, Vector* HWY_RESTRICT cells) {
  for (int cell = 0; cell < last_cell; cell += tile_words) {
    load_tile(nodes, cell * sizeof(Candidates), cells + cell);
  }
  cells[last_cell] = load_word(nodes, last_cell * sizeof(Candidates));
}

inline HWY_NOINLINE void scatter(const Vector* HWY_RESTRICT cells,
                                 Node* const* HWY_RESTRICT nodes) {
  for (int cell = 0; cell < last_cell; cell += tile_words) {
    store_tile(cells + cell, nodes, cell * sizeof(Candidates));
  }
  store_each<Candidates>(cells[last_cell], nodes, last_cell * sizeof(Candidates));
}

}  // namespace puzzlebench::sudoku::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

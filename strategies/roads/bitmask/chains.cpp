// Follows one dead end from its tip. A road that is entered from a removed tile and has nothing on
// either side has at most one neighbour, the one ahead, so a straight run goes without counting.
// Each run function removes such tiles from `tile` on and returns the first that it leaves.
#include "strategies/roads/bitmask/chains.hpp"

#include <bit>

namespace puzzlebench::roads {
namespace {

// The roads in the word of `tile` that have no road above or below them.
uint64_t level_roads(RoadBits bits, ptrdiff_t tile) {
  const ptrdiff_t first = tile & -word_bits;
  return bits.words[tile >> 6] &
         ~(bits.window(first - bits.stride) | bits.window(first + bits.stride));
}

ptrdiff_t remove_run_east(RoadBits bits, ptrdiff_t tile) {
  for (;;) {
    const int bit = tile & 63;
    const uint64_t ahead = level_roads(bits, tile) >> bit;
    const int length = std::countr_one(ahead);
    bits.words[tile >> 6] ^= (ahead & ~(ahead + 1)) << bit;
    tile += length;
    if (bit + length < word_bits) return tile;
  }
}

ptrdiff_t remove_run_west(RoadBits bits, ptrdiff_t tile) {
  for (;;) {
    const int bit = tile & 63;
    const int length = std::countl_one(level_roads(bits, tile) << (63 - bit));
    if (length == 0) return tile;
    bits.words[tile >> 6] ^= ~uint64_t{0} << (word_bits - length) >> (63 - bit);
    tile -= length;
    if (length <= bit) return tile;
  }
}

ptrdiff_t remove_run_upright(RoadBits bits, ptrdiff_t tile, ptrdiff_t step) {
  for (; (bits.window(tile - 1) & 0b111) == 0b010; tile += step) bits.remove(tile);
  return tile;
}

}  // namespace

void remove_chain(RoadBits bits, ptrdiff_t tile, const sdk::Job& job) {
  while (bits.has(tile) && !job.stop_requested()) {
    const bool west = bits.has(tile - 1);
    const bool east = bits.has(tile + 1);
    const bool north = bits.has(tile - bits.stride);
    const bool south = bits.has(tile + bits.stride);
    if (west + east + north + south > 1) return;
    bits.remove(tile);
    if (east) {
      tile = remove_run_east(bits, tile + 1);
    } else if (west) {
      tile = remove_run_west(bits, tile - 1);
    } else if (north || south) {
      const ptrdiff_t step = south ? bits.stride : -bits.stride;
      tile = remove_run_upright(bits, tile + step, step);
    }
  }
}

}  // namespace puzzlebench::roads

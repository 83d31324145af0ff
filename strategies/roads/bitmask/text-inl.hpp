// Between a map's text and bits, a block of as many bytes as a Word has bits at a time.
// Highway includes this once for each target, which is what the toggle is for.
#if defined(PB_ROADS_TEXT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PB_ROADS_TEXT_INL
#undef PB_ROADS_TEXT_INL
#else
#define PB_ROADS_TEXT_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/abi/plugin.h"
#include "core/puzzles/roads/model/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::roads::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "mask bytes are read as words");
static_assert(PB_INPUT_PADDING >= 64, "a block may start at the last byte of a map");

template <class Word>
inline constexpr size_t block_bytes = 8 * sizeof(Word);

// Bit i says whether text[i] is a road.
template <class Word>
HWY_INLINE Word pack_block(const char* text) {
  const hn::CappedTag<uint8_t, block_bytes<Word>> tag;
  Word word = 0;
  for (size_t i = 0; i < block_bytes<Word>; i += hn::Lanes(tag)) {
    const auto tiles = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(text) + i);
    uint64_t part = 0;
    hn::StoreMaskBits(tag, hn::Eq(tiles, hn::Set(tag, road)), reinterpret_cast<uint8_t*>(&part));
    word |= part << i;
  }
  return word;
}

template <class Word>
HWY_INLINE void mark_whole_block(const char* text, Word kept, char* answer) {
  const hn::CappedTag<uint8_t, block_bytes<Word>> tag;
  for (size_t i = 0; i < block_bytes<Word>; i += hn::Lanes(tag)) {
    const auto tiles = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(text) + i);
    const uint64_t part = kept >> i;
    const auto dead = hn::AndNot(hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&part)),
                                 hn::Eq(tiles, hn::Set(tag, road)));
    hn::StoreU(hn::IfThenElse(dead, hn::Set(tag, dead_end), tiles), tag,
               reinterpret_cast<uint8_t*>(answer) + i);
  }
}

// Copies a block to `answer`, marking the roads that are not in `kept`. It writes at most `room`
// bytes, since what follows an answer is another's.
template <class Word>
HWY_INLINE void mark_block(const char* text, Word kept, char* answer, size_t room) {
  if (HWY_LIKELY(room >= block_bytes<Word>)) return mark_whole_block(text, kept, answer);
  char block[block_bytes<Word>];
  mark_whole_block(text, kept, block);
  std::memcpy(answer, block, room);
}

}  // namespace puzzlebench::roads::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// One map as a string of bits. A tip is a road with at most one neighbour; a sweep removes the tips
// of a vector of tiles at a time, in place, so a dead end that points against the sweep goes whole.
// Sweeps go on only while they remove enough to pay for themselves. Chains then finish the job.
#include "strategies/roads/bitmask/sweeps.hpp"

#include <bit>

#include "strategies/roads/bitmask/chains.hpp"
#include "strategies/roads/bitmask/counters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/roads/bitmask/sweeps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "strategies/roads/bitmask/text-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::roads::HWY_NAMESPACE {
namespace {

using WordTag = hn::ScalableTag<uint64_t>;
using Words = hn::Vec<WordTag>;
constexpr WordTag word_tag;
constexpr ptrdiff_t vector_words = hn::MaxLanes(word_tag);

constexpr ptrdiff_t vectors_per_change = 1;

void pack(std::string_view text, RoadBits bits) {
  const size_t last = (text.size() - 1) / word_bits;
  for (size_t word = 0; word <= last; ++word) {
    bits.words[word] = pack_block<uint64_t>(text.data() + word * word_bits);
  }
  bits.words[last] &= ~uint64_t{0} >> ((last + 1) * word_bits - text.size());
}

void unpack(std::string_view text, RoadBits bits, std::span<char> answer) {
  for (size_t at = 0; at < answer.size(); at += word_bits) {
    mark_block(text.data() + at, bits.words[at / word_bits], &answer[at], answer.size() - at);
  }
}

// RoadBits::window for a vector: each bit is that of the tile `distance` further on.
HWY_INLINE Words shifted(const uint64_t* words, ptrdiff_t distance) {
  const uint64_t* const low = words + (distance >> 6);
  const int shift = distance & 63;
  // Two shifts, because one by 64 is undefined.
  const Words high = hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(word_tag, low + 1)), 63 - shift);
  return hn::Or(hn::ShiftRightSame(hn::LoadU(word_tag, low), shift), high);
}

HWY_INLINE Words tips_at(const uint64_t* words, ptrdiff_t stride) {
  const Words west = shifted(words, -1);
  const Words east = shifted(words, 1);
  const Words north = shifted(words, -stride);
  const Words south = shifted(words, stride);
  const Words straight = hn::Or(hn::And(west, east), hn::And(north, south));
  const Words bend = hn::And(hn::Or(west, east), hn::Or(north, south));
  return hn::AndNot(hn::Or(straight, bend), hn::Load(word_tag, words));
}

HWY_INLINE size_t count_nonzero(Words words) {
  return vector_words - hn::CountTrue(word_tag, hn::Eq(words, hn::Zero(word_tag)));
}

// Sweeps from the vector at `first`, in steps of `step` words. Returns how many words changed.
size_t sweep(RoadBits bits, ptrdiff_t first, ptrdiff_t step) {
  size_t changed = 0;
  uint64_t* words = bits.words + first;
  Words tips = tips_at(words, bits.stride);
  for (ptrdiff_t left = bits.word_count; left > 0; left -= vector_words, words += step) {
    // The next vector's loads overlap this one's store, and would stall if they came after it.
    const Words next_tips = tips_at(words + step, bits.stride);
    hn::Store(hn::AndNot(tips, hn::Load(word_tag, words)), word_tag, words);
    changed += count_nonzero(tips);
    tips = next_tips;
  }
  return changed;
}

// One pass is enough, because a chain leaves no new tip behind.
void remove_chains(RoadBits bits, sdk::Job& job) {
  for (ptrdiff_t first = 0; first < bits.word_count; first += vector_words) {
    const Words found = tips_at(bits.words + first, bits.stride);
    if (count_nonzero(found) == 0) continue;
    uint64_t tips[vector_words];
    hn::StoreU(found, word_tag, tips);
    for (ptrdiff_t word = 0; word < vector_words; ++word) {
      for (uint64_t left = tips[word]; left != 0; left &= left - 1) {
        remove_chain(bits, (first + word) * word_bits + std::countr_zero(left), job);
        job.add_to_counter(chain_counter, 1);
      }
    }
  }
}

}  // namespace

void solve_by_sweeps(sdk::Job& job, TextGrid map, RoadBitsBuffer& buffer) {
  const RoadBits bits = buffer.reset(map.text().size(), map.stride());
  pack(map.text(), bits);
  const size_t worthwhile = bits.word_count / vector_words / vectors_per_change;
  size_t changed = 0;
  do {
    changed = sweep(bits, 0, vector_words);
    changed += sweep(bits, bits.word_count - vector_words, -vector_words);
    job.add_to_counter(sweep_counter, 2);
  } while (changed > worthwhile && !job.stop_requested());
  if (changed > 0) remove_chains(bits, job);
  if (!job.stop_requested()) unpack(map.text(), bits, job.add_solution());
}

}  // namespace puzzlebench::roads::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::roads {

SweepSolver* sweep_solver(SimdTarget target) { return PB_SIMD_VARIANT(target, solve_by_sweeps); }

}  // namespace puzzlebench::roads
#endif

// Counts that stop at the largest 64-bit number. They are exact below it, and zero only if they
// should be.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace puzzlebench::minesweeper {

inline constexpr uint64_t saturated = std::numeric_limits<uint64_t>::max();

inline uint64_t saturate(__uint128_t count) {
  return count < saturated ? static_cast<uint64_t>(count) : saturated;
}

inline uint64_t saturating_product(uint64_t factor, uint64_t other, uint64_t addend = 0) {
  return saturate(__uint128_t{factor} * other + addend);
}

inline uint64_t saturating_power_of_two(int32_t exponent) {
  return exponent < 64 ? uint64_t{1} << exponent : saturated;
}

// `mines` is from 0 to `cells`.
inline uint64_t saturating_binomial(int32_t cells, int32_t mines) {
  const int32_t fewer = std::min(mines, cells - mines);
  uint64_t ways = 1;
  for (int32_t taken = 0; taken < fewer && ways < saturated; ++taken) {
    ways = saturate(__uint128_t{ways} * (cells - taken) / (taken + 1));
  }
  return ways;
}

}  // namespace puzzlebench::minesweeper

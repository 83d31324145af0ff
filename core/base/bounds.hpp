#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace puzzlebench {

// What is known, or said, of the number of an instance's solutions. The default says nothing.
struct Bounds {
  static constexpr uint64_t unbounded = std::numeric_limits<uint64_t>::max();

  uint64_t least = 0;
  uint64_t most = unbounded;

  static constexpr Bounds exactly(uint64_t count) { return {count, count}; }
  static constexpr Bounds at_least(uint64_t count) { return {count, unbounded}; }

  // The meaning of a count that stops at `limit`.
  static constexpr Bounds of_count(uint64_t count, uint64_t limit) {
    return count < limit ? exactly(count) : at_least(limit);
  }

  constexpr bool impossible() const { return least > most; }
  constexpr bool within(Bounds wider) const { return least >= wider.least && most <= wider.most; }
  constexpr bool excludes(Bounds other) const { return (*this & other).impossible(); }

  constexpr Bounds operator&(Bounds other) const {
    return {std::max(least, other.least), std::min(most, other.most)};
  }
  constexpr bool operator==(const Bounds&) const = default;
};

}  // namespace puzzlebench

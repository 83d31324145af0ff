#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace puzzlebench {

// SplitMix64 (Steele, Lea and Flood, 2014) with its own range reduction and shuffle, because the
// standard distributions differ between libraries and a seed must mean the same everywhere.
class Random {
 public:
  // Each stream of a seed is unrelated to the others, so instance i can be made on its own.
  explicit Random(uint64_t seed, uint64_t stream = 0)
      : state_(mix(mix(seed + increment) ^ stream)) {}

  uint64_t next() { return mix(state_ += increment); }

  // From 0 to bound - 1. The bias, at most bound / 2^64, is too small to observe.
  uint64_t below(uint64_t bound) {
    return static_cast<uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

  // From least to most, both included.
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }

  bool chance(double probability) {
    return static_cast<double>(next() >> 11) * 0x1p-53 < probability;
  }

  template <class Items>
  void shuffle(Items& items) {
    for (size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static constexpr uint64_t increment = 0x9E3779B97F4A7C15;

  static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace puzzlebench

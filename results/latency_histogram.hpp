#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace puzzlebench {

// Weighted times in buckets under 1% wide, so memory does not grow with the corpus.
class LatencyHistogram {
 public:
  // `weight` is the number of instances that the sample stands for.
  void add(uint64_t time_ns, uint64_t weight);

  // The time that `percent` of instances stay within, rounded up to its bucket's end. Nothing if
  // there are too few samples for one to lie beyond it: p50 needs 2, and p99 needs 100.
  std::optional<uint64_t> percentile_ns(uint64_t percent) const;

  struct Bucket {
    uint64_t last_ns, weight;
  };

  // Those that are not empty, quickest first.
  std::vector<Bucket> buckets() const;

  uint64_t total_weight() const { return total_weight_; }
  uint64_t samples() const { return samples_; }

 private:
  std::vector<uint64_t> weights_;
  uint64_t total_weight_ = 0;
  uint64_t samples_ = 0;
};

}  // namespace puzzlebench

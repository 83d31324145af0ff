#include "results/latency_histogram.hpp"

#include <algorithm>
#include <bit>

namespace puzzlebench {
namespace {

// A bucket is a time's leading eight bits and the number of bits dropped after them.
constexpr int kept_bits = 8;

size_t bucket_of(uint64_t time_ns) {
  const int dropped = std::max(0, static_cast<int>(std::bit_width(time_ns)) - kept_bits);
  return (static_cast<size_t>(dropped) << kept_bits) + (time_ns >> dropped);
}

uint64_t last_time_in(size_t bucket) {
  return ((bucket % (1 << kept_bits) + 1) << (bucket >> kept_bits)) - 1;
}

}  // namespace

void LatencyHistogram::add(uint64_t time_ns, uint64_t weight) {
  const size_t bucket = bucket_of(time_ns);
  if (bucket >= weights_.size()) weights_.resize(bucket + 1);
  weights_[bucket] += weight;
  total_weight_ += weight;
  ++samples_;
}

std::vector<LatencyHistogram::Bucket> LatencyHistogram::buckets() const {
  std::vector<Bucket> filled;
  for (size_t bucket = 0; bucket < weights_.size(); ++bucket) {
    if (weights_[bucket] > 0) filled.push_back({last_time_in(bucket), weights_[bucket]});
  }
  return filled;
}

std::optional<uint64_t> LatencyHistogram::percentile_ns(uint64_t percent) const {
  if (samples_ * (100 - percent) < 100) return std::nullopt;
  uint64_t within = 0;
  for (const auto [last_ns, weight] : buckets()) {
    within += weight;
    if (within * 100 >= total_weight_ * percent) return last_ns;
  }
  return std::nullopt;
}

}  // namespace puzzlebench

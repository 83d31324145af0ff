// Bounded selections from the instances that were clocked alone. Neither depends on the order in
// which chunks arrive.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "results/records.hpp"

namespace puzzlebench {

// Stores a fair sample of a chunk's times, the same for every strategy, and its slowest instances.
void keep_latencies(std::span<const float> times_ns, uint64_t first, ChunkResult& result);

// Sorts instances into a random order that is the same everywhere.
inline uint64_t lot_of(uint64_t instance) { return Random(instance).next(); }

class SlowestInstances {
 public:
  static constexpr size_t capacity = 5;

  void add(TimedInstance timed);
  const std::vector<TimedInstance>& slowest_first() const { return kept_; }

 private:
  std::vector<TimedInstance> kept_;
};

// A random sample of a corpus's instances, with every strategy's time on each.
class PairedTimes {
 public:
  static constexpr size_t capacity = 500;

  struct Row {
    uint64_t instance;
    std::vector<uint64_t> times_ns;  // By strategy; 0 for one that was not clocked.
  };

  void add(const ChunkRecord& chunk);

  // In random order, so the first few are a fair sample too.
  const std::map<uint64_t, Row>& rows() const { return rows_by_lot_; }

 private:
  std::map<uint64_t, Row> rows_by_lot_;
};

}  // namespace puzzlebench

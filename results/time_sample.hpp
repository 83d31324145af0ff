// Bounded selections from the instances that were clocked alone. Neither depends on the order in
// which chunks arrive.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "results/records.hpp"

namespace puzzlebench {

struct TimedInstance {
  uint64_t time_ns = 0;
  uint64_t instance = 0;  // From 1 within its corpus.

  bool operator>(const TimedInstance& other) const {
    return time_ns != other.time_ns ? time_ns > other.time_ns : instance < other.instance;
  }
};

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

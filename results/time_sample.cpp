#include "results/time_sample.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace puzzlebench {

void keep_latencies(std::span<const float> times_ns, uint64_t first, ChunkResult& result) {
  constexpr size_t max_kept = 256;
  if (times_ns.empty()) return;
  result.latency_stride = (times_ns.size() - 1) / max_kept + 1;
  result.latency_seed = first + 1;
  for (uint64_t sample = 0, i = 0; (i = result.clocked_index(sample)) < times_ns.size(); ++sample) {
    result.latencies_ns.push_back(std::llround(times_ns[i]));
  }
  if (result.latency_stride == 1) return;
  SlowestInstances slowest;
  float least_ns = 0;
  for (size_t i = 0; i < times_ns.size(); ++i) {
    if (times_ns[i] <= least_ns) continue;
    slowest.add({static_cast<uint64_t>(std::llround(times_ns[i])), first + i + 1});
    if (slowest.slowest_first().size() < SlowestInstances::capacity) continue;
    least_ns = static_cast<float>(slowest.slowest_first().back().time_ns);
  }
  result.slowest = slowest.slowest_first();
}

void SlowestInstances::add(TimedInstance timed) {
  if (kept_.size() == capacity) {
    if (kept_.back() > timed) return;
    kept_.pop_back();
  }
  kept_.insert(std::upper_bound(kept_.begin(), kept_.end(), timed, std::greater()), timed);
}

// Each instance draws a lot, and the lowest lots are kept. One that stands for `stride` instances
// has its lot divided by that, so a short chunk, which is clocked more densely, is not favoured.
void PairedTimes::add(const ChunkRecord& chunk) {
  const auto clocked = std::ranges::find_if(
      chunk.results, [](const ChunkResult& result) { return !result.latencies_ns.empty(); });
  if (clocked == chunk.results.end()) return;
  const uint64_t stride = clocked->latency_stride;
  for (size_t sample = 0; sample < clocked->latencies_ns.size(); ++sample) {
    const uint64_t instance = chunk.first + clocked->clocked_index(sample) + 1;
    const uint64_t lot = lot_of(instance) / stride;
    if (rows_by_lot_.size() == capacity && lot > rows_by_lot_.rbegin()->first) continue;
    Row row{instance};
    for (const ChunkResult& result : chunk.results) {
      const bool paired = result.latency_stride == stride && sample < result.latencies_ns.size();
      row.times_ns.push_back(paired ? result.latencies_ns[sample] : 0);
    }
    rows_by_lot_.emplace(lot, std::move(row));
    if (rows_by_lot_.size() > capacity) rows_by_lot_.erase(std::prev(rows_by_lot_.end()));
  }
}

}  // namespace puzzlebench

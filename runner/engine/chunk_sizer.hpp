#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

#include "runner/plan/manifest.hpp"

namespace puzzlebench {

// Sizes chunks by how long they take, for commands whose output does not depend on their chunks:
// slow instances are spread over all jobs, and quick ones share the cost of a round trip.
class ChunkSizer {
 public:
  size_t size() const { return size_; }

  // Calls `work`, which handles that many instances. Any thread may call this.
  template <class Work>
  void measure(size_t instances, Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
    const size_t fitting = instances * target.count() / (taken.count() + 1);
    size_ = std::clamp<size_t>(std::min(fitting, max_growth * std::max(instances, size())), 1,
                               max_chunk_instances);
  }

 private:
  static constexpr std::chrono::nanoseconds target = std::chrono::milliseconds(25);
  static constexpr size_t max_growth = 8;

  std::atomic<size_t> size_ = 2;
};

}  // namespace puzzlebench

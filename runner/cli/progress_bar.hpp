#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "results/summary.hpp"

namespace puzzlebench {

// One line on standard error, if that is a terminal, which is wiped at the end. It follows the
// first unfinished corpus, because one corpus's pace says nothing of the next one's.
class ProgressBar {
 public:
  explicit ProgressBar(const Summary& summary);

  void update(const Summary& summary);

 private:
  using Clock = std::chrono::steady_clock;

  void keep_drawing(const std::stop_token& stop);
  std::string line() const;

  std::mutex mutex_;
  std::string title_;
  uint64_t done_ = 0, total_ = 0, failures_ = 0;
  uint64_t done_at_start_ = 0;
  Clock::time_point started_, updated_;
  std::jthread drawer_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace puzzlebench

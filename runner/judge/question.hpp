#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/puzzle.hpp"

namespace puzzlebench {

// What is asked of each instance of a corpus.
struct Question {
  const Puzzle* puzzle = nullptr;
  std::string task = "solve";
  uint64_t limit = 1;                   // Only a count has another.
  uint32_t witnesses = 1;               // How many a strategy is asked for.
  const Analysis* analysis = nullptr;   // Null for solve and count.
  bool is_wide = false;                 // Some instances may need the puzzle's wider format.
  std::shared_ptr<const Puzzle> owned;  // The puzzle, if it is from outside.

  bool operator==(const Question&) const = default;
  bool counts() const { return task == "count"; }

  void widen_for(std::string_view instance) {
    is_wide |= puzzle->format_of(instance) != puzzle->facts().format;
  }

  size_t slot_size(std::string_view instance) const {
    if (instance.empty())
      return 0;  // It stands for an empty input, which shows a program's start-up.
    return analysis != nullptr ? analysis->slot_size(instance) : puzzle->witness_size(instance);
  }
};

}  // namespace puzzlebench

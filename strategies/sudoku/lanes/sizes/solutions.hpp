#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace puzzlebench::sudoku::lanes::sizes {

// What one search has found of one puzzle. Each search counts for itself, since they would meet the
// same solutions.
struct Solutions {
  uint64_t limit;
  uint32_t wanted_witnesses;
  size_t witness_size;
  uint64_t count = 0;
  std::string witnesses = std::string(wanted_witnesses * witness_size, '\0');

  bool is_enough() const { return count >= limit; }
  uint32_t witness_count() const { return std::min<uint64_t>(count, wanted_witnesses); }

  // Counts a new solution. Returns where to write it, or null if it is not wanted.
  char* add() {
    return ++count <= wanted_witnesses ? &witnesses[(count - 1) * witness_size] : nullptr;
  }
};

}  // namespace puzzlebench::sudoku::lanes::sizes

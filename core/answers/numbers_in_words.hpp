#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace puzzlebench {

struct PrintedCount {
  uint64_t value;
  bool has_label;
  bool may_count_steps = false;  // As "Count: 0" may.
};

// The number of solutions that a line gives: "2", "7: 2", "Case #7: 2", "Solutions = 2" or
// "Found 2 solutions". Any other word, as in "Guesses: 2", makes it a remark, and "Solution: 2" is
// the title of one.
std::optional<PrintedCount> find_count(std::string_view line);

}  // namespace puzzlebench

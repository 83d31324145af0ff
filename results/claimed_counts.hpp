// The number of solutions that a run accepted for each instance, kept so that runs which never met
// can be held against each other. As text: "1*4000 0 ?*95", where ? is for no accepted claim.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

struct CountStreak {
  std::optional<uint64_t> count;
  uint64_t length = 1;
};

std::string to_text(const std::vector<CountStreak>& streaks);

// Throws InputError.
std::vector<CountStreak> parse_counts(std::string_view text);

}  // namespace puzzlebench

#include "results/claimed_counts.hpp"

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"

namespace puzzlebench {

std::string to_text(const std::vector<CountStreak>& streaks) {
  std::string text;
  for (const auto& [count, length] : streaks) {
    if (!text.empty()) text += ' ';
    text += count ? std::to_string(*count) : "?";
    if (length > 1) text.append("*").append(std::to_string(length));
  }
  return text;
}

std::vector<CountStreak> parse_counts(std::string_view text) {
  std::vector<CountStreak> streaks;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    const size_t star = word.find('*');
    const auto length = star == std::string_view::npos ? 1 : parse_whole(word.substr(star + 1));
    if (!length) throw InputError("cannot read the counts " + quote(word));
    streaks.push_back({parse_whole(word.substr(0, star)), *length});
  }
  return streaks;
}

}  // namespace puzzlebench

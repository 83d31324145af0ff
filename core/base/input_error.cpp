#include "core/base/input_error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <system_error>
#include <utility>

namespace puzzlebench {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

InputError::InputError(std::string_view file, uint64_t line, std::string_view cause)
    : std::runtime_error(fmt::format("{}:{}: {}", file, line, cause)) {}

void throw_system_error(std::string_view what) {
  const std::string meaning = std::generic_category().message(errno);
  throw InputError(fmt::format("{}: {}", what, meaning));
}

std::string printable(std::string_view text) {
  // fmt's debug form also escapes quotes and backslashes, which are harmless and stay as typed.
  std::string shown;
  while (!text.empty()) {
    const size_t harmless = std::min(text.find_first_of("\"\\"), text.size());
    const std::string escaped = fmt::format("{:?}", text.substr(0, harmless));
    shown.append(escaped, 1, escaped.size() - 2).append(text.substr(harmless, 1));
    text.remove_prefix(std::min(harmless + 1, text.size()));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr size_t longest = 40;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string_view>& choices) {
  const auto distance = [&](std::string_view choice) { return edit_distance(name, choice); };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  const std::string unknown = fmt::format("unknown {} {}", what, quote(name));
  if (nearest == choices.end()) return unknown + "; there are none";
  if (distance(*nearest) <= (nearest->size() + 2) / 3) {
    return fmt::format("{}; did you mean {}?", unknown, quote(*nearest));
  }
  return fmt::format("{}; choose from {}", unknown, fmt::join(choices, ", "));
}

}  // namespace puzzlebench

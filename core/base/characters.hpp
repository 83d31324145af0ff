// Taking a line apart, whatever the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace puzzlebench {

constexpr bool is_digit(char c) { return static_cast<uint8_t>(c - '0') <= 9; }

// The whole UTF-8 character that starts at `offset`, or the one byte there if none does.
constexpr std::string_view character_at(std::string_view text, size_t offset) {
  constexpr size_t longest = 4;
  const auto top_bits = [&](size_t at) { return static_cast<uint8_t>(text[at]) >> 6; };
  size_t end = offset + 1;
  if (top_bits(offset) == 0b11) {
    while (end < std::min(text.size(), offset + longest) && top_bits(end) == 0b10) ++end;
  }
  return text.substr(offset, end - offset);
}

// Removes the next field from `rest`, and is empty after the last.
template <bool (*IsSeparator)(char)>
constexpr std::string_view take_field(std::string_view& rest) {
  const char* const start = std::ranges::find_if_not(rest, IsSeparator);
  const char* const stop = std::find_if(start, rest.end(), IsSeparator);
  rest = {stop, rest.end()};
  return {start, stop};
}

}  // namespace puzzlebench

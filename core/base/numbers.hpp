// Strict decimal numbers: no sign, no base prefix, nothing left over. "010" is ten.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace puzzlebench {

std::optional<uint64_t> parse_whole(std::string_view text);

// A finite number that is not negative.
std::optional<double> parse_real(std::string_view text);

}  // namespace puzzlebench

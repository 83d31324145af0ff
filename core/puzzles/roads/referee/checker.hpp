#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/text_grid.hpp"

namespace puzzlebench::roads {

// What is wrong with `answer`, which is as long as the map's text and may hold any bytes.
std::optional<std::string> find_answer_fault(TextGrid map, std::string_view answer);

}  // namespace puzzlebench::roads

#pragma once

#include <optional>
#include <string_view>

#include "core/base/text_grid.hpp"
#include "core/base/witness_fault.hpp"

namespace puzzlebench::roads {

// What is wrong with `answer`, which is as long as the map's text and may hold any bytes.
std::optional<WitnessFault> find_answer_fault(TextGrid map, std::string_view answer);

}  // namespace puzzlebench::roads

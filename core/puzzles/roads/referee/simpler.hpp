#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/text_grid.hpp"

namespace puzzlebench::roads {

// Puzzle::simpler. The steps crop a side by half, a quarter and so on down to one line; then they
// clear all roads, each half of them and so on down to each tile.
std::optional<std::string> simpler_map(TextGrid map, uint64_t step);

}  // namespace puzzlebench::roads

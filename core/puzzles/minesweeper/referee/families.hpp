#pragma once

#include <vector>

#include "core/base/family.hpp"

namespace puzzlebench::minesweeper {

const std::vector<Family>& board_families();

}  // namespace puzzlebench::minesweeper

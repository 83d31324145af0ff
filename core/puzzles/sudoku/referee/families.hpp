#pragma once

#include <vector>

#include "core/base/family.hpp"

namespace puzzlebench::sudoku {

const std::vector<Family>& all_families();

}  // namespace puzzlebench::sudoku

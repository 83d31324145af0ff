#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/instance_list.hpp"

namespace puzzlebench::sudoku {

// Adds the games of an OpenSudoku document that starts on `first_line`. Throws LineError.
void read_opensudoku(std::string_view xml, uint64_t first_line, InstanceList& out);

}  // namespace puzzlebench::sudoku

#pragma once

#include <memory>

#include "core/base/instance_parser.hpp"

namespace puzzlebench::sudoku {

// Reads every form that docs/sudoku.md lists.
std::unique_ptr<InstanceParser> make_file_parser();

}  // namespace puzzlebench::sudoku

#pragma once

#include <memory>

#include "core/base/instance_parser.hpp"

namespace puzzlebench::sudoku {

// Reads every form that docs/formats.md lists. Throws InputError for a bad option.
std::unique_ptr<InstanceParser> make_file_parser(const ReadingOptions& options = {});

}  // namespace puzzlebench::sudoku

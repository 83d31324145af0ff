#pragma once

#include <memory>

#include "core/base/instance_parser.hpp"

namespace puzzlebench::minesweeper {

// Reads boards: a header "WIDTH HEIGHT MINES" and then its rows, any number of times.
std::unique_ptr<InstanceParser> make_board_parser();

}  // namespace puzzlebench::minesweeper

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/witness_fault.hpp"
#include "core/puzzles/minesweeper/model/board.hpp"

namespace puzzlebench::minesweeper {

// What is wrong with the witness, which has as many bytes as the board's rows.
std::optional<WitnessFault> find_placement_fault(const Board& board, std::string_view witness);

// "row 2, column 5", both from 1.
std::string describe_position(const Board& board, size_t position);

}  // namespace puzzlebench::minesweeper

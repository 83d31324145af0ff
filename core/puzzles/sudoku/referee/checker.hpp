#pragma once

#include <optional>
#include <string_view>

#include "core/base/witness_fault.hpp"

namespace puzzlebench::sudoku {

// The first rule that the witness breaks, or nothing if it solves the instance. It has a byte of
// any content for each cell.
std::optional<WitnessFault> describe_fault(std::string_view instance, std::string_view witness);

// Whether describe_fault() would find nothing, in a fraction of its time.
bool is_solution(std::string_view instance, std::string_view witness);

}  // namespace puzzlebench::sudoku

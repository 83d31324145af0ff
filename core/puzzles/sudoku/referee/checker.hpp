#pragma once

#include <optional>
#include <string_view>

#include "core/base/witness_fault.hpp"

namespace puzzlebench::sudoku {

// The first rule that 81 bytes of any content break, or nothing if they solve the instance.
std::optional<WitnessFault> describe_fault(std::string_view instance, std::string_view witness);

}  // namespace puzzlebench::sudoku

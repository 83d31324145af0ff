#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace puzzlebench::sudoku {

// Whether 81 bytes of any content solve the instance. It runs on every answer, so it is quick.
bool solves(std::string_view instance, std::string_view witness);

// The first rule that the witness breaks. The plain reference for solves().
std::optional<std::string> describe_fault(std::string_view instance, std::string_view witness);

}  // namespace puzzlebench::sudoku

// The parts of LaTeX that reports use. They need the package booktabs, and no other.
#pragma once

#include <string>
#include <string_view>

#include "results/report/table.hpp"

namespace puzzlebench {

// Users' text, which is typeset as typed and can start no command.
std::string latex_text(std::string_view text);

// A float with a caption, which is plain text.
std::string latex_table(const Table& table, std::string_view caption);

}  // namespace puzzlebench

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

// Lines for the terminal: the end of a failed program's standard error, and the start of its
// output.
std::vector<std::string> program_words(std::string_view log);

}  // namespace puzzlebench

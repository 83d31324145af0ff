// The files that describe the command line to other programs. They are written during the build.
#pragma once

#include "runner/cli/usage.hpp"

namespace puzzlebench {

// In the language of man(7).
std::string manual_page(const Usage& program, std::string_view release, std::string_view date);

// The bash array in which complete.bash looks up the words of this command line.
std::string completion_table(const Usage& program);

}  // namespace puzzlebench

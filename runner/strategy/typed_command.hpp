// Commands that are typed as one option, and the names that they go by.
#pragma once

#include <string>
#include <vector>

#include "runner/strategy/declaration.hpp"

namespace puzzlebench {

// As a POSIX shell splits it, with its quotes and backslashes. Throws InputError for what only a
// shell could run.
std::vector<std::string> split_command(std::string_view typed);

// The reverse, with quotes where a shell needs them.
std::string join_command(const std::vector<std::string>& words);

// One for each command, all different, and none of them `taken`. "python3 solvers/mine.py" is
// called mine.py, and beside "python3 solvers/mine.py --fast" that one is mine.py-fast.
std::vector<std::string> telling_names(const std::vector<Command>& commands,
                                       std::vector<std::string> taken);

// The name, or else the first of NAME-2, NAME-3 and so on that is free.
std::string free_name(const std::string& wanted, const std::vector<std::string>& taken);

}  // namespace puzzlebench

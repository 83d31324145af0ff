#pragma once

#include <filesystem>

namespace puzzlebench {

// Fills the empty folder `to` so that a program finds there what it would in `from`, and cannot
// change that by writing. Past a budget, files are left out, the deepest first. Only programs that
// are too large, and folders of installed packages, are linked.
void copy_for_trials(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace puzzlebench

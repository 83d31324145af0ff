// Measures commits against fixed reference commits, and adds them to a history.
#pragma once

#include "runner/history/bisect.hpp"

namespace puzzlebench {

// `range` is arguments for `git rev-list`. Each commit is stored as soon as it is measured. Throws
// InputError and Halted.
void extend_history(const Manifest& manifest, const std::vector<std::string>& range,
                    const std::filesystem::path& folder, const std::vector<std::string>& corpora,
                    GateSettings settings, const Progress& progress);

}  // namespace puzzlebench

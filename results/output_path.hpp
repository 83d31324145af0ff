// Vets the path of a report before the work begins, without touching what is there.
#pragma once

#include <filesystem>
#include <vector>

namespace puzzlebench {

// Throws InputError if `output` cannot be written, is one of the files that the command `uses`
// otherwise, or is a record of any run.
void check_output_path(const std::filesystem::path& output,
                       const std::vector<std::filesystem::path>& uses = {});

}  // namespace puzzlebench

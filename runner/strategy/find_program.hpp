#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace puzzlebench {

// Where execvp would find it, when started in `directory`. Throws InputError if it could not start.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& directory,
                                   const char* search_path = std::getenv("PATH"));

}  // namespace puzzlebench

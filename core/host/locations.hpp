// The parts of an installation, found from the running program, so that the whole can be moved.
#pragma once

#include <filesystem>

namespace puzzlebench {

std::filesystem::path plugin_folder();  // PUZZLE-NAME.so for each bundled strategy.
std::filesystem::path helper_folder();  // Programs that users do not start themselves.

}  // namespace puzzlebench

#include "core/host/locations.hpp"

namespace puzzlebench {
namespace {

std::filesystem::path prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::filesystem::path plugin_folder() { return prefix() / "lib" / "puzzlebench"; }

std::filesystem::path helper_folder() { return prefix() / "libexec"; }

}  // namespace puzzlebench

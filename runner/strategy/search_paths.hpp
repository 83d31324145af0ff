// Where the languages look for a solver's code, and what among that is not the solver's own.
#pragma once

#include <array>
#include <filesystem>

namespace puzzlebench {

// Each holds a list of folders from which modules or libraries are loaded.
inline constexpr std::array module_path_variables{"PYTHONPATH", "CLASSPATH", "NODE_PATH",
                                                  "PERL5LIB",   "RUBYLIB",   "LD_LIBRARY_PATH"};

inline bool is_in_virtual_environment(const std::filesystem::path& program) {
  std::error_code not_a_path;
  return exists(program.parent_path() / "activate", not_a_path);
}

}  // namespace puzzlebench

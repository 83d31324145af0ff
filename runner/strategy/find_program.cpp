#include "runner/strategy/find_program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code not_a_path;
  return fs::is_regular_file(path, not_a_path);
}

fs::path search_for(const std::string& name, const fs::path& directory, const char* search_path) {
  const auto is_program = [](const fs::path& path) {
    return is_file(path) && access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) {
    if (is_program(directory / name)) return directory / name;
  } else if (search_path != nullptr) {
    std::istringstream folders(search_path);
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (is_program(directory / folder / name)) return directory / folder / name;
    }
  }
  std::string hint;
  if (is_file(directory / name)) {
    hint = is_program(directory / name) ? "; write it with ./ in front" : "; it is not executable";
  } else if (name.find(' ') != std::string::npos) {
    hint = "; a command is a list, such as [python3, solver.py]";
  }
  throw InputError(fmt::format("cannot find the program '{}'{}", name, hint));
}

// The kernel's own errors for these are "No such file or directory" and "Exec format error".
void check_script(const fs::path& program) {
  std::string start(256, ' ');
  std::ifstream(program).read(start.data(), std::ssize(start));
  const auto refuse = [&](const std::string& cause) {
    throw InputError(
        fmt::format("cannot start {}: {}", program.lexically_normal().string(), cause));
  };
  if (start.find('\0') != std::string::npos) return;
  if (!start.starts_with("#!")) refuse("it needs a first line such as #!/bin/sh");
  const std::string line = start.substr(2, start.find('\n') - 2);
  if (line.ends_with('\r')) refuse("its #! line ends in CRLF; save it with LF line ends");
  std::string interpreter;
  std::istringstream(line) >> interpreter;
  if (!is_file(interpreter))
    refuse(fmt::format("its interpreter {} is missing", quote(interpreter)));
}

}  // namespace

fs::path find_program(const std::string& name, const fs::path& directory, const char* search_path) {
  fs::path program = search_for(name, directory, search_path);
  check_script(program);
  return program;
}

}  // namespace puzzlebench

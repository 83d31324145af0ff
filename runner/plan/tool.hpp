// Runs a program that is no solver, such as a build, to its end.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace puzzlebench {

struct ToolResult {
  int wait_status;
  std::string output, errors;
};

// With `mixes_errors`, they are in the output, in their order. The program and its children end
// when this process does, however that happens. It forks, so no other thread may be at work. Throws
// InputError and Halted.
ToolResult run_tool(const std::vector<std::string>& words, const std::filesystem::path& folder,
                    bool mixes_errors = false);

// As flock() does, but it throws Halted at an interrupt. It does nothing where there are no locks.
void await_lock(int descriptor, int kind);

// A new folder for temporary files, which goes with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace puzzlebench

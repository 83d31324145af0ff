#pragma once

#include <set>

#include "core/base/input_error.hpp"
#include "runner/strategy/declaration.hpp"

namespace puzzlebench {

struct BuildFailed : InputError {
  BuildFailed(const std::string& message, std::string its_output)
      : InputError(message), output(std::move(its_output)) {}

  std::string output;  // Its end, in lines.
};

// Runs each declaration's `build`, but no command twice in one folder.
class Builds {
 public:
  // Throws BuildFailed and Halted.
  void run(const Declaration& declaration);

 private:
  std::set<std::pair<std::filesystem::path, std::vector<std::string>>> done_;
};

}  // namespace puzzlebench

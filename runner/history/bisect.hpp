// Finds the first commit that the gate fails against a good one.
#pragma once

#include "runner/compare/gate.hpp"
#include "runner/compare/revision.hpp"

namespace puzzlebench {

using Progress = std::function<void(const std::string& line)>;

struct Bisection {
  enum class Kind { found, not_narrowed, no_regression };

  Kind kind;
  std::vector<Commit> suspects;  // Oldest first. One, if it is found.
  Comparison comparison;  // Of the last suspect, with its parent if it is found and else with the
                          // good commit.
};

// No `corpora` means all. Throws InputError and Halted.
Bisection bisect(const Manifest& manifest, const std::string& good, const std::string& bad,
                 const std::vector<std::string>& corpora, GateSettings settings,
                 const Progress& progress);

}  // namespace puzzlebench

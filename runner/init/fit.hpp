// What `init` finds out about a program.
#pragma once

#include "runner/init/input_search.hpp"

namespace puzzlebench {

struct FittedCorpus {
  std::string name, recipe;
  uint64_t count;
  std::optional<Miss> miss;  // Other than a time-out.
  bool is_slow = false;      // It had a time-out.
};

struct Fit {
  std::optional<Command> command;  // None if no way gives right answers.
  std::vector<std::string> build;  // Empty if none is known.
  bool is_compiled = false;
  std::vector<FittedCorpus> corpora;
  std::chrono::nanoseconds short_limit;  // For the corpora that are not typical.
  std::vector<FailedWay> failed;
};

// Throws InputError and Halted.
Fit fit_program(const Puzzle& puzzle, const Command& typed, std::optional<uint64_t> size);

// A manifest for the current folder.
std::string manifest_text(const Fit& fit, const Puzzle& puzzle, const std::string& name);

// Lines for the terminal: what was tried and seen, or what a run of the manifest will find.
std::vector<std::string> describe_fit(const Fit& fit);

}  // namespace puzzlebench

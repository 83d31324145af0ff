// What the options that stand in for a manifest amount to. Bad ones throw InputError.
#pragma once

#include "runner/cli/commands.hpp"
#include "runner/plan/manifest.hpp"

namespace puzzlebench {

// One corpus of all the files, for the given solvers and for the default or named strategies.
Manifest typed_manifest(const SolverArguments& arguments, const std::vector<std::string>& files,
                        const std::vector<std::string>& strategies = {});

// A command that has all but its words.
Command typed_convention(const SolverArguments& arguments);

}  // namespace puzzlebench

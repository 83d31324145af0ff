// Most Python solvers are a function, in a file that reads no input or has a grid written into it.
#pragma once

#include "runner/strategy/strategy.hpp"

namespace puzzlebench {

// What to try for `typed`, likeliest first: itself and, for `python3 FILE.py`, each function of
// that file that is named like a solver.
std::vector<Command> with_python_functions(const Command& typed);

}  // namespace puzzlebench

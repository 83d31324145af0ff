// Finds out how a program says that an instance has no solution.
#pragma once

#include "runner/init/trials.hpp"

namespace puzzlebench {

// The command with the keys that say so, and with `feed: one` if that alone can show it. Unchanged
// if no way fits. `plain` and `odd` have no solution; the odd ones, such as those whose givens
// clash, may get other words. The command gets `solvable` right.
Command learn_no_solution(const Command& command, const Texts& solvable, const Texts& plain,
                          const Texts& odd, Trials& trials);

}  // namespace puzzlebench

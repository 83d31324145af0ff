// Finds out how a program wants its instances.
#pragma once

#include "runner/init/trials.hpp"

namespace puzzlebench {

struct FailedWay {
  Command command;
  Miss miss;
};

// A way in which the program solves easy instances, one at a time. What does not work is added to
// `failed`.
std::optional<Command> find_input(const Command& typed, Trials& trials,
                                  std::vector<FailedWay>& failed);

// The same or a near way, in which one process takes several of them.
std::optional<Command> find_input_for_many(const Command& typed, const Command& one,
                                           Trials& trials);

const Recipes& recipes_for(const Command& command, const Puzzle& puzzle);

}  // namespace puzzlebench

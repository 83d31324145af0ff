// The arguments that several subcommands take. Bad ones throw InputError.
#pragma once

#include "runner/cli/commands.hpp"
#include "runner/plan/machine.hpp"
#include "runner/settings/values.hpp"

namespace puzzlebench {

inline unsigned read_jobs(const Typed& jobs) {
  constexpr unsigned max_jobs = 1024;
  return jobs ? read_whole("--jobs", *jobs, 1, max_jobs) : usable_cores();
}

inline Question read_question(const QuestionArguments& arguments, const Puzzle& puzzle) {
  std::optional<uint64_t> limit;
  if (arguments.limit) limit = read_whole("--limit", *arguments.limit, 1);
  return make_question(puzzle, arguments.task, limit);
}

inline Question read_question(const QuestionArguments& arguments) {
  return read_question(arguments, find_puzzle(arguments.puzzle));
}

}  // namespace puzzlebench

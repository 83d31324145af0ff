#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/records.hpp"
#include "runner/strategy/declaration.hpp"
#include "runner/strategy/solver_files.hpp"

namespace puzzlebench {

// Among formats or tasks, stands for all of them.
inline constexpr auto anything = "*";

// What a strategy says of itself.
struct Description {
  std::string name, version, family;
  std::vector<std::string> formats, tasks, counter_names;
  uint32_t max_batch = 1;
};

// A solver that has been found. Every kind comes down to a plugin with options.
struct Strategy {
  std::string name;
  std::filesystem::path plugin;
  PluginOptions options;
  std::optional<Declaration> declaration;  // None for a bundled strategy.
  Description description;
  std::string source = "bundled";  // For reports.
  std::string settings;            // All that it is run with, other than folders.
  std::vector<SolverFile> files;
  bool is_command = false;
  bool starts_processes = false;  // Each call starts a process.
  // Its worker may be a fork of the runner, which starts sooner but shows the runner's memory.
  bool may_run_in_fork = false;
  bool batches = true;  // If not, it gets one instance at a time even if its plugin takes more.
  bool may_stay_alive = false;  // A command that reads standard input, and prints its answers.
  bool may_be_silent = false;   // It may answer by ending without a word.
  bool is_reference = false;    // Of a puzzle from outside. Its word counts as a bundled one's.
  bool may_time_out = false, may_be_unconfirmed = false;
  bool stops_at_a_time_out = false;  // Unless it may time out.

  bool is_bundled() const { return !declaration; }
  bool is_heuristic() const { return declaration && declaration->is_heuristic; }
  uint32_t max_batch() const { return batches ? description.max_batch : 1; }

  PluginOptions options_for(const Puzzle& puzzle) const;
  bool knows(const Puzzle& puzzle) const;  // By one of its formats.
  std::string_view format_for(const Question& question) const;

  // "strategy 'x' does not do the task count for sudoku", or nothing if it does.
  std::optional<std::string> find_inability(const Question& question) const;

  // For a command that takes batches: the same with one process for all of them.
  Strategy kept_alive() const;

  StrategyRecord record() const;
};

using Strategies = std::vector<Strategy>;

// Null if there is none of that name.
const Strategy* find_strategy(const Strategies& strategies, std::string_view name);

struct Limits {
  std::optional<std::chrono::nanoseconds> time;  // For one instance.
  std::optional<uint64_t> memory_bytes;          // For one worker, with the processes below it.

  // Each look at a busy worker costs about 50 us, and a memory hog gains 10 to 50 MB between looks.
  std::chrono::nanoseconds look_interval = std::chrono::milliseconds(10);

  // So many instances at the start of a whole batch are not timed.
  uint32_t run_up = 0;
};

}  // namespace puzzlebench

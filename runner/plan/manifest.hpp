// A manifest as it was written: checked for form, but with no file opened and no plugin loaded.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.hpp"
#include "core/base/family.hpp"
#include "runner/judge/question.hpp"
#include "runner/plan/place.hpp"
#include "runner/supervise/strategy.hpp"

namespace puzzlebench {

inline constexpr uint64_t max_chunk_instances = 4096;

struct LimitSettings {
  std::chrono::nanoseconds time = std::chrono::seconds(10);
  uint64_t memory_bytes = uint64_t{4} << 30;
  std::optional<uint64_t> timeouts;  // After this many, the rest of a corpus is skipped.

  Limits for_worker() const { return {time, memory_bytes}; }
};

// A solver from outside: a plugin, or else a command.
struct OutsideSolver {
  PlacedText name;  // A plugin from the command line has none, and goes by its own.
  std::filesystem::path plugin;
  std::vector<std::pair<std::string, std::string>> options;
  std::vector<std::string> command;
  std::filesystem::path directory;  // Where the command runs.
  bool feeds_many = false;
  std::vector<std::string> no_solution_lines;
  const Puzzle* puzzle = nullptr;  // A command's only puzzle; null for any.
  std::vector<std::string> tasks;  // A command's tasks; empty for any.
};

struct CorpusSettings {
  PlacedText name;
  Question question;
  std::vector<PlacedText> files;
  std::optional<Recipe> recipe;
  uint64_t generated_count = 0;
  Bounds expected;
  std::optional<uint64_t> shuffle_seed;
  std::vector<PlacedText> strategies;  // Empty for all that do the task.
  std::optional<std::vector<PlacedText>> may_time_out;
  LimitSettings limits;
  std::optional<uint64_t> chunk_instances;
  bool batches = true;
};

struct Manifest {
  std::vector<OutsideSolver> solvers;
  std::vector<CorpusSettings> corpora;
  std::string hash;
};

// Both throw InputError. Paths in the result are as seen from the current directory.
Manifest load_manifest(const std::string& path);
Manifest parse_manifest(std::string_view text, const std::string& path);

}  // namespace puzzlebench

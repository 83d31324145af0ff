// A manifest as it was written: checked for form, but with no file opened and no plugin loaded.
// Only a puzzle's own rules are run, if a corpus needs to know their generators.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.hpp"
#include "core/base/descriptor.hpp"
#include "core/base/family.hpp"
#include "runner/judge/question.hpp"
#include "runner/settings/place.hpp"
#include "runner/strategy/strategy.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {

struct LimitSettings {
  std::chrono::nanoseconds time = std::chrono::seconds(10);
  uint64_t memory_bytes = uint64_t{4} << 30;
  std::optional<uint64_t> timeouts;  // After this many, the rest of a corpus is skipped.

  Limits for_worker() const { return {time, memory_bytes}; }
};

using PipeCopies = std::map<std::string, std::shared_ptr<Descriptor>>;  // By path.

struct CorpusSettings {
  PlacedText name;
  Question question;
  std::vector<PlacedText> files;
  std::string files_as_named;  // Before find_files().
  PipeCopies pipe_copies;
  ReadingOptions reading;
  std::optional<Recipe> recipe;
  uint64_t generated_count = 0;
  Bounds expected;
  std::optional<uint64_t> shuffle_seed;
  std::vector<PlacedText> strategies;  // Empty for all that do the task.
  std::vector<PlacedText> may_time_out{{"naive"}};
  std::vector<PlacedText> may_be_unconfirmed;
  LimitSettings limits;
  std::optional<uint64_t> chunk_instances;
  bool batches = true;
  bool verdicts_only = false;      // It gets no timed rounds.
  bool is_sequence = false;        // One process meets all the instances, in order.
  std::optional<uint64_t> copies;  // So many isomorphs stand for each instance.
  SweepRecord sweep;
};

struct Manifest {
  std::string path;                                    // Empty if it stands for a command line.
  std::vector<std::shared_ptr<const Puzzle>> puzzles;  // From outside.
  std::vector<Declaration> declarations;
  std::vector<CorpusSettings> corpora;
  std::vector<SweepRecord> swept_strategies, swept_corpora;  // One for each variant.

  // One of its own, or a bundled one. Throws InputError.
  std::shared_ptr<const Puzzle> find_puzzle(std::string_view name) const;

  // Itself, its corpora's files, and whatever may be a file among its strategies' words.
  std::vector<std::filesystem::path> named_files() const;
};

// All throw InputError. Paths in the result are as seen from the current directory.
Manifest load_manifest(const std::string& path);
Manifest load_puzzles(const std::string& path);  // And strategies, but no corpora.
Manifest parse_manifest(std::string_view text, const std::string& path);

}  // namespace puzzlebench

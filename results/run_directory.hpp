// A run is a directory: run.json, journal.jsonl, and failures/ with the reproducers.
#pragma once

#include <filesystem>

#include "results/journal.hpp"
#include "results/summary.hpp"

namespace puzzlebench {

// Reads a run, finished or not. Throws InputError.
Summary load_run(const std::filesystem::path& directory);

// Creates a directory under `parent` that no other run has, named for the time.
std::filesystem::path make_fresh_directory(const std::filesystem::path& parent);

// A run that this process alone is writing.
class RunWriter {
 public:
  // Begins the run. If the directory holds one, continues it when `resume` is set and its plan is
  // the same; otherwise throws InputError and changes nothing.
  RunWriter(const std::filesystem::path& directory, const RunRecord& run, bool resume);

  void add(const ChunkRecord& chunk);
  void sync() { journal_.sync(); }

  const std::filesystem::path& directory() const { return directory_; }
  const Summary& summary() const { return summary_; }

 private:
  std::filesystem::path directory_;
  JournalWriter journal_;
  Summary summary_;
};

}  // namespace puzzlebench

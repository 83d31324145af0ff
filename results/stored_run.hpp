// A run is a directory: run.json, journal.jsonl, report.html, and failures/ with the reproducers.
// A shard's files have its number in their names, so shards may share a directory or have one each.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "results/summary.hpp"

namespace puzzlebench {

// "journal.jsonl" for a whole run, and "journal-2-of-3.jsonl" for a shard.
std::string file_name(Shard shard, std::string_view stem, std::string_view extension);

inline std::string record_file(Shard shard) { return file_name(shard, "run", "json"); }
inline std::string journal_file(Shard shard) { return file_name(shard, "journal", "jsonl"); }
inline std::string report_file(Shard shard) { return file_name(shard, "report", "html"); }

struct StoredShard {
  std::filesystem::path directory;
  RunRecord record;

  // Both throw InputError. The chunks name their reproducers from the current directory.
  static StoredShard load(const std::filesystem::path& record_path);
  void for_each_chunk(const std::function<void(ChunkRecord&)>& visit) const;
};

// The record files in a directory.
std::vector<std::filesystem::path> find_shards(const std::filesystem::path& directory);

// How two plans differ: "corpus 'hard' has changed". Nothing if their chunks may be pooled.
std::optional<std::string> find_plan_change(const RunRecord& before, const RunRecord& now);

// For each strategy on each corpus, the data files that it has read.
std::vector<FileHashes> data_files_in(const Summary& summary);

// With `must_stay`, a file that is gone has changed too.
std::optional<std::string> find_data_change(const RunRecord& run,
                                            const std::vector<FileHashes>& before,
                                            const std::vector<FileHashes>& now, bool must_stay);

std::string describe_change(const std::string& strategy, const std::string& file);

// The shards that the directories hold. Throws InputError for a directory that has none.
std::vector<StoredShard> load_shards(const std::vector<std::filesystem::path>& directories);

// One run, finished or not, with all of its shards.
class StoredRun {
 public:
  // Both throw InputError for a missing shard, a repeated one, or plans that differ.
  explicit StoredRun(const std::vector<std::filesystem::path>& directories);
  StoredRun(std::in_place_t, std::vector<StoredShard> shards);

  const std::vector<StoredShard>& shards() const { return shards_; }  // In order.

  // `amend` may change each chunk before it is counted.
  Summary summarise(const std::function<void(ChunkRecord&)>& amend = nullptr) const;

 private:
  std::vector<StoredShard> shards_;
};

}  // namespace puzzlebench

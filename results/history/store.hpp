// A history is a folder with a small file for each commit, named HASH-CONTENT.json. A file never
// changes and there is no index, so two copies of a history merge by taking the files of both.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace puzzlebench {

inline constexpr int history_format_version = 1;

struct Commit {
  std::string hash;
  std::string parent;  // The first.
  uint64_t depth = 0;  // Commits along first parents, with this one. 0 in a shallow clone.
  int64_t time = 0;    // Of the commit, in seconds since 1970.
  std::string subject;
};

// One strategy on one corpus. A member's name is its key, so renaming one changes the format.
struct Measurement {
  std::string corpus, strategy;
  std::string corpus_hash;
  std::string reference;  // The commit that it was paired with. Empty if there was none.
  double ratio = 0, low = 0, high = 0;  // Its time over the reference's; 0 if it has none.
  double ns_per_instance = 0;
  uint64_t failures = 0;
  uint64_t new_failures = 0;  // Those of them that the reference does not have.
  std::string first_failure;
};

struct CommitRecord {
  Commit commit;
  std::string harness, cpu;
  std::vector<Measurement> measurements;
  std::vector<std::string> unbuilt;  // Strategies that did not build.
};

bool holds_history(const std::filesystem::path& folder);

// Oldest first. A commit that two machines measured comes twice. Both throw InputError.
std::vector<CommitRecord> read_history(const std::filesystem::path& folder);
void add_to_history(const std::filesystem::path& folder, const CommitRecord& record);

}  // namespace puzzlebench

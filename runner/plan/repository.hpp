// A user's git repository, which is only ever read. Failures throw InputError with git's words.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/history/store.hpp"
#include "runner/plan/plan.hpp"

namespace puzzlebench {

class Repository {
 public:
  // The one that the folder lies in.
  explicit Repository(const std::filesystem::path& folder);

  const std::filesystem::path& root() const { return root_; }
  const std::filesystem::path& own_folder() const { return common_folder_; }  // Such as .git.

  // The full hash of a branch, a tag or the like.
  std::string commit_of(const std::string& revision) const;
  bool has_commit(const std::string& revision) const;
  bool is_ancestor(const std::string& older, const std::string& newer) const;
  bool is_shallow() const;
  bool ignores(const std::filesystem::path& file) const;
  Commit describe(const std::string& hash) const;

  // The lines that `git rev-list` prints.
  std::vector<std::string> list(std::vector<std::string> arguments) const;

  // Writes the commit's files, and those of its submodules, into a new folder. That gets a small
  // repository of its own, for builds that ask git for their version.
  void write_tree(const std::string& hash, const std::filesystem::path& folder) const;

 private:
  std::optional<std::string> ask(std::vector<std::string> words) const;
  std::string git(std::vector<std::string> words) const;
  void write_submodules(const std::string& hash, const std::filesystem::path& folder) const;

  std::filesystem::path root_, common_folder_;
};

// Whether a build makes such a file, as opposed to a person.
bool is_product(const std::filesystem::path& file);

// Gives each declared strategy of the run the commit that it is from, if it has one.
void note_commits(const Plan& plan, RunRecord& run);

}  // namespace puzzlebench

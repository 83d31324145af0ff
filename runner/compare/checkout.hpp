// A folder with one commit's files, in which they are built. It lies in the repository's own
// folder, and the few that were used last stay there.
#pragma once

#include "core/base/descriptor.hpp"
#include "runner/plan/repository.hpp"

namespace puzzlebench {

class Checkout {
 public:
  // `recipe` stands for all that a build depends on besides the commit. Throws InputError and
  // Halted.
  Checkout(const Repository& repository, const std::string& commit, std::string_view recipe);

  const std::filesystem::path& tree() const { return tree_; }
  bool is_built() const { return entry_.is_kept; }

  // It has been built whole. Otherwise it goes with this object.
  void keep();

 private:
  struct Entry {
    ~Entry();

    std::filesystem::path path;
    Descriptor lock;  // Shared while it is in use, and exclusive while it is made or removed.
    bool is_ours = false, is_kept = false;
  };

  void lock(int kind) const;
  void remove_old_entries() const;

  Entry entry_;
  std::filesystem::path tree_;
};

}  // namespace puzzlebench

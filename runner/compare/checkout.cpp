#include "runner/compare/checkout.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "core/base/input_error.hpp"
#include "runner/plan/tool.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr auto built_mark = "built";  // Its time is that of the last use.
constexpr size_t kept_checkouts = 8;

Descriptor open_folder(const fs::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

Checkout::Entry::~Entry() {
  if (is_kept || !is_ours) return;
  std::error_code ignored;
  remove_all(path, ignored);
  remove(path.parent_path(), ignored);  // Only if it is empty.
}

Checkout::Checkout(const Repository& repository, const std::string& commit, std::string_view recipe)
    : entry_{repository.own_folder() / "puzzlebench" /
             fmt::format("{:.12}-{:.8}", commit, Hasher().add(commit).add(recipe).digest())},
      tree_(entry_.path / "tree" / repository.root().filename()) {
  // Another process may remove it while we wait.
  do {
    create_directories(entry_.path);
    entry_.lock = open_folder(entry_.path);
    lock(LOCK_SH);
    if (!exists(entry_.path / built_mark)) lock(LOCK_EX);
  } while (!exists(entry_.path) ||
           !fs::equivalent(entry_.path, fmt::format("/proc/self/fd/{}", entry_.lock.get())));
  if (exists(entry_.path / built_mark)) {
    keep();
    return;
  }
  entry_.is_ours = true;
  remove_all(entry_.path / "tree");
  repository.write_tree(commit, tree_);
}

void Checkout::keep() {
  write_file(entry_.path / built_mark, "\n");
  entry_.is_kept = true;
  lock(LOCK_SH);
  if (entry_.is_ours) remove_old_entries();
}

void Checkout::lock(int kind) const { await_lock(entry_.lock.get(), kind); }

// And those that a killed process left unfinished.
void Checkout::remove_old_entries() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(entry_.path.parent_path())) {
    entries.emplace_back(last_write_time(entry.path() / built_mark, gone), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  for (size_t i = 0; i < entries.size(); ++i) {
    if (i < kept_checkouts && entries[i].first != fs::file_time_type::min()) continue;
    const Descriptor unused = open_folder(entries[i].second);
    if (flock(unused.get(), LOCK_EX | LOCK_NB) != 0) continue;
    remove(entries[i].second / built_mark, gone);
    remove_all(entries[i].second, gone);
  }
}

}  // namespace puzzlebench

#include "runner/init/folder_copy.hpp"

#include <unistd.h>

#include <deque>
#include <utility>

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// About a second of copying.
constexpr uint64_t max_copied_files = 10'000, max_copied_file_bytes = uint64_t{256} << 20;

bool holds_packages(const fs::path& folder) {
  std::error_code absent;
  return folder.filename() == ".git" || folder.filename() == "node_modules" ||
         exists(folder / "pyvenv.cfg", absent) || exists(folder / "conda-meta", absent);
}

}  // namespace

void copy_for_trials(const fs::path& from, const fs::path& to) {
  uint64_t files = 0;
  uint64_t bytes = 0;
  std::error_code unreadable;  // The program could not read it either.
  for (std::deque<std::pair<fs::path, fs::path>> folders{{from, to}}; !folders.empty();
       folders.pop_front()) {
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folders.front().first, unreadable)) {
      const fs::path copy = folders.front().second / entry.path().filename();
      const bool is_top = folders.front().second == to;
      if (entry.path() == to || (++files > max_copied_files && !is_top)) continue;
      if (entry.is_directory(unreadable)) {
        if (holds_packages(entry.path())) {
          create_symlink(entry.path(), copy, unreadable);
        } else if (create_directory(copy, unreadable)) {
          folders.emplace_back(entry.path(), copy);
        }
      } else if (entry.is_regular_file(unreadable)) {
        const uint64_t size = entry.file_size(unreadable);
        const bool fits = size <= max_copied_file_bytes - bytes;
        if (access(entry.path().c_str(), X_OK) == 0 && (!fits || entry.is_symlink(unreadable))) {
          create_symlink(entry.path(), copy, unreadable);
        } else if (fits && copy_file(entry.path(), copy, unreadable)) {
          bytes += size;
          last_write_time(copy, entry.last_write_time(unreadable), unreadable);
        }
      }
    }
  }
}

}  // namespace puzzlebench

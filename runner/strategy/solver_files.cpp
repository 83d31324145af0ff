#include "runner/strategy/solver_files.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <thread>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "core/base/input_error.hpp"
#include "results/stored_run.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t max_hashed_bytes = uint64_t{256} << 20;

// The first read after a write moves a file's access time, unless it is mounted not to.
bool is_unread_since_written(const fs::path& path) {
  struct stat file{};
  struct statvfs mount{};
  if (stat(path.c_str(), &file) != 0 || statvfs(path.c_str(), &mount) != 0) return false;
  return (mount.f_flag & ST_NOATIME) == 0 &&
         std::tie(file.st_atim.tv_sec, file.st_atim.tv_nsec) <
             std::tie(file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

// A build that the solver itself starts may be half-way through writing the same file again.
bool has_same_content(SolverFile& file) {
  for (int tries = file.is_code ? 10 : 1; tries > 0; --tries) {
    try {
      const SolverFile now = SolverFile::read(file.path, file.name, file.is_code);
      if (now.hash == file.hash && now.bytes == file.bytes) {
        file.stamp = now.stamp;
        return true;
      }
    } catch (const InputError&) {
      // It is gone, for now or for good.
    }
    if (tries > 1) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

}  // namespace

SolverFile SolverFile::read(const fs::path& path, std::string name, bool is_code) {
  std::string stamp = stamp_of(path);  // First, so that no change can slip in between.
  std::error_code absent;
  const uint64_t bytes = file_size(path, absent);
  return {path,    std::move(name),
          is_code, std::move(stamp),
          bytes,   Hasher().add_file(path, std::min(bytes, max_hashed_bytes)).digest()};
}

bool is_among(const fs::path& file, const std::vector<fs::path>& paths) {
  std::error_code absent;
  return std::ranges::any_of(paths,
                             [&](const fs::path& path) { return equivalent(path, file, absent); });
}

FileHashes SolverWatch::check() {
  const std::scoped_lock lock(mutex_);
  const uint64_t generation = generation_;
  FileHashes data;
  for (auto file = files_.begin(); file != files_.end();) {
    const State state = look_at(*file);
    if (state == State::as_it_was && !file->is_code) data[file->name] = file->hash;
    file = state == State::own_output ? files_.erase(file) : std::next(file);
  }
  has_kept_work_ |= generation == generation_;
  return data;
}

// Nothing says who wrote a file. But a change that nobody has read does no harm, and a file that
// changes again when the work is repeated is one that the solver writes.
SolverWatch::State SolverWatch::look_at(Watched& file) {
  constexpr int most_rewrites = 2;
  if (stamp_of(file.path) == file.stamp) return State::as_it_was;
  file.changed_at_start |= !has_kept_work_;
  if (!(file.is_code && file.is_named) && is_unread_since_written(file.path)) return State::unread;
  const bool is_same = has_same_content(file);
  if (!is_same) {
    if (!file.is_code && (file.path.extension() == ".log" || !exists(file.path)))
      return State::own_output;
    if (file.is_code || !file.changed_at_start) {
      throw InputError(describe_change(strategy_, file.name) + ", while it was running");
    }
    if (file.rewrites > 0 || has_kept_work_) return State::own_output;
    static_cast<SolverFile&>(file) = SolverFile::read(file.path, file.name, false);
  }
  if (file.rewrites++ < most_rewrites) ++generation_;
  return State::as_it_was;
}

}  // namespace puzzlebench

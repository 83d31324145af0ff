#include "board/game/save_slot.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <QDir>
#include <cerrno>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench::board {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_saved_bytes = size_t{64} << 20;  // Some two million moves.

// Not open if another window holds it. The lock has a file of its own, as each save replaces the
// game's.
Descriptor try_lock(const fs::path& file) {
  const std::string path = file.string() + ".lock";
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock.is_open() && flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) throw_system_error(path);
  return {};
}

}  // namespace

Resumed SaveSlot::resume() {
  Resumed resumed;
  for (const QString& name : QDir(folder_).entryList({"game-*.json"}, QDir::Files, QDir::Time)) {
    const fs::path file = folder_ / name.toStdString();
    try {
      Descriptor lock = try_lock(file);
      if (!lock.is_open()) continue;
      SavedGame saved = read_saved_game(read_file(file, max_saved_bytes));
      const bool in_progress = saved.game.in_progress();
      if (resumed.saved && !in_progress) continue;
      resumed.saved = std::move(saved);
      file_ = file;
      lock_ = std::move(lock);
      if (in_progress) break;
    } catch (const InputError& error) {
      resumed.passed_over.push_back(file.string() + ": " + error.what());
    }
  }
  return resumed;
}

void SaveSlot::save(const SavedGame& saved) {
  fs::create_directories(folder_);
  if (!lock_.is_open()) claim_new_file();
  write_file_atomically(file_, write_saved_game(saved));
}

void SaveSlot::claim_new_file() {
  for (int number = 1; !lock_.is_open(); ++number) {
    file_ = folder_ / ("game-" + std::to_string(number) + ".json");
    Descriptor lock = try_lock(file_);
    if (!exists(fs::symlink_status(file_))) lock_ = std::move(lock);
  }
}

}  // namespace puzzlebench::board

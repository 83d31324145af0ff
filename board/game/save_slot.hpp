// Where one window keeps its game: a file game-N.json, under a lock that lasts as long as the slot
// or its process. A slot writes only to a file that it has read whole or has made, so it never
// harms another window's game, a newer release's or a damaged one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "board/game/saved_game.hpp"
#include "core/base/descriptor.hpp"

namespace puzzlebench::board {

struct Resumed {
  std::optional<SavedGame> saved;
  std::vector<std::string> passed_over;  // "FILE: why" for each file that could not be read.
};

class SaveSlot {
 public:
  explicit SaveSlot(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Of the readable games that no other window has, takes over the latest one in progress, or else
  // the latest. So a second window that was merely opened and closed hides nothing.
  Resumed resume();

  // Atomically, and to a new file unless a game was resumed. Throws std::runtime_error.
  void save(const SavedGame& saved);

 private:
  void claim_new_file();

  std::filesystem::path folder_;
  std::filesystem::path file_;
  Descriptor lock_;
};

}  // namespace puzzlebench::board

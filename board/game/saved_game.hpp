// The saved game's format, which docs/maintainers/stored-files.md describes. These files are
// players' data: a change that an older release would misread or drop needs a new version, and
// every earlier version must still open whole. board/tests/fixtures keeps one file of each.
#pragma once

#include <QString>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/game/game.hpp"

namespace puzzlebench::board {

struct SavedGame {
  sudoku::Game game;
  QString title;
  int selected = 0;
  bool pencil = false;
};

std::string write_saved_game(const SavedGame& saved);

// Replays the moves under the rules. Throws InputError rather than return part of a game.
SavedGame read_saved_game(std::string_view text);

}  // namespace puzzlebench::board

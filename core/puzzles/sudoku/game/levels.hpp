// The difficulties that a player chooses from. Each is a generator family with one option set.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {

struct Level {
  std::string_view name;
  std::string_view family, option, value;
};

inline constexpr std::array<Level, 4> levels{{
    {"Easy", "easy", "clues", "38"},
    {"Medium", "easy", "clues", "28"},
    {"Hard", "hard", "guesses", "2"},
    {"Expert", "hard", "guesses", "8"},
}};

// A puzzle with one solution.
Grid generate_puzzle(const Level& level, uint64_t seed);

}  // namespace puzzlebench::sudoku

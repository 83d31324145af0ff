// A board as equations over its covered cells beside clues. Cell i is variable i + 1.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzles/minesweeper/model/free_cells.hpp"

namespace puzzlebench::minesweeper {

// Exactly `mines` of the variables are true. The number may be impossible.
struct Equation {
  int mines = 0;
  int size = 0;
  std::array<int, 8> storage{};

  void add(int variable) { storage[size++] = variable; }
  std::span<const int> variables() const { return std::span(storage).first(size); }
};

struct Problem {
  std::vector<uint32_t> positions;  // Of each cell.
  std::vector<Equation> equations;
  FreeCells free;
  size_t known_mines;

  explicit Problem(const Board& board);
};

}  // namespace puzzlebench::minesweeper

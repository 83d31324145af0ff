// What the Sudoku tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"
#include "core/puzzles/sudoku/puzzle.hpp"

namespace puzzlebench::sudoku {

// A minimal puzzle, and its solution.
inline std::string sample() {
  return "....7.....1...3...96...852...7.....6...8...9.584..7.....5.....2.7..15......9.....";
}
inline std::string sample_solution() {
  return "458279163712563489963148527197432856326851794584697231635784912279315648841926375";
}

inline Recipe recipe_of(std::string_view family) {
  return {find_family(puzzle().families(), family), 2027};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// The layout with each '?' replaced by the next cell.
inline std::string laid_out(std::string layout, std::string_view cells) {
  size_t next = 0;
  for (char& place : layout) {
    if (place == '?') place = cells.at(next++);
  }
  return layout;
}

inline InstanceList read_text(std::string_view text) {
  return read_all(text, puzzle().make_parser());
}

}  // namespace puzzlebench::sudoku

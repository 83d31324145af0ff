// A Sudoku plugin in C++, which solves and counts. Put your own solver in place of fill().
#include <algorithm>
#include <string>

#include "core/sdk/strategy.hpp"

namespace sdk = puzzlebench::sdk;

struct Example {
  static constexpr sdk::About about{
      .name = "example-cpp", .family = "example", .formats = {"sudoku/1"}};
  std::string grid;

  void solve(sdk::Job& job) {
    grid = job.instance();
    fill(job, 0);
  }

  void fill(sdk::Job& job, int cell) {
    if (cell == 81) {
      const std::span<char> witness = job.add_solution();  // Empty once the host has enough.
      std::copy_n(grid.begin(), witness.size(), witness.begin());
      return;
    }
    const char given = grid[cell];
    for (char digit = '1'; digit <= '9' && !job.done(); ++digit) {
      grid[cell] = '.';
      if ((given != '.' && given != digit) || sees(cell, digit)) continue;
      grid[cell] = digit;
      fill(job, cell + 1);
    }
    grid[cell] = given;
  }

  bool sees(int cell, char digit) const {
    const int row = cell / 9, column = cell % 9, box = row / 3 * 27 + column / 3 * 3;
    for (int i = 0; i < 9; ++i) {
      if (grid[row * 9 + i] == digit || grid[i * 9 + column] == digit) return true;
      if (grid[box + i / 3 * 9 + i % 3] == digit) return true;
    }
    return false;
  }
};

PB_EXPORT_STRATEGY(Example)

#include "core/puzzles/sudoku/referee/transforms.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace puzzlebench::sudoku {
namespace {

// The offsets of nine lines that lie `stride` cells apart, in an order that keeps boxes whole.
std::array<int, side> random_line_offsets(int stride, Random& random) {
  constexpr int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  std::array<int, side> offsets{};
  int line = 0;
  for (const int group : orders[random.below(6)]) {
    for (const int within : orders[random.below(6)]) {
      offsets[line++] = (3 * group + within) * stride;
    }
  }
  return offsets;
}

}  // namespace

Grid random_isomorph(const Grid& grid, Random& random) {
  // Indexed by distance from the blank, which comes before the digits in ASCII.
  std::array<char, '9' - blank + 1> renamed{};
  std::iota(renamed.begin(), renamed.end(), blank);
  auto digits = std::span(renamed).last<side>();
  random.shuffle(digits);

  const bool transposed = random.below(2) == 1;
  const auto rows = random_line_offsets(transposed ? 1 : side, random);
  const auto columns = random_line_offsets(transposed ? side : 1, random);
  Grid isomorph;
  int cell = 0;
  for (const int row : rows) {
    for (const int column : columns) isomorph[cell++] = renamed[grid[row + column] - blank];
  }
  return isomorph;
}

std::optional<Grid> with_fewer_givens(const Grid& grid, uint64_t step) {
  for (const int length : {3 * side, side, 1}) {
    for (int start = 0; start < cell_count; start += length) {
      Grid fewer = grid;
      std::fill_n(fewer.begin() + start, length, blank);
      if (fewer != grid && step-- == 0) return fewer;
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench::sudoku

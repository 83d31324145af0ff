#include "core/base/text_grid.hpp"

namespace puzzlebench {

void append_random_symmetry(TextGrid grid, Random& random, std::string& out) {
  const bool transpose = random.chance(0.5);
  const bool mirror = random.chance(0.5);
  const bool flip = random.chance(0.5);
  const size_t width = transpose ? grid.height() : grid.width();
  const size_t height = transpose ? grid.width() : grid.height();
  for (size_t row = 0; row < height; ++row) {
    const size_t y = flip ? height - 1 - row : row;
    for (size_t column = 0; column < width; ++column) {
      const size_t x = mirror ? width - 1 - column : column;
      out += transpose ? grid.at(y, x) : grid.at(x, y);
    }
    out += '\n';
  }
}

}  // namespace puzzlebench

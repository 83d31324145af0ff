#pragma once

#include <string>
#include <string_view>

#include "core/base/random.hpp"

namespace puzzlebench {

// A view of at least one row of equal width, each ending in a newline.
class TextGrid {
 public:
  explicit TextGrid(std::string_view rows)
      : rows_(rows), width_(rows.find('\n')), height_(rows.size() / (width_ + 1)) {}

  std::string_view text() const { return rows_; }
  size_t width() const { return width_; }
  size_t height() const { return height_; }
  size_t stride() const { return width_ + 1; }
  char at(size_t x, size_t y) const { return rows_[y * stride() + x]; }
  std::string_view row(size_t y) const { return rows_.substr(y * stride(), width_); }

 private:
  std::string_view rows_;
  size_t width_, height_;
};

// Appends the grid in a random one of its eight rotations and reflections.
void append_random_symmetry(TextGrid grid, Random& random, std::string& out);

}  // namespace puzzlebench

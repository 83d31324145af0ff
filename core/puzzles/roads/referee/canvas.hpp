#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/base/random.hpp"
#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {

// A tile's place, or a step between two.
struct Point {
  int x, y;

  Point operator+(Point step) const { return {x + step.x, y + step.y}; }
  Point operator*(int times) const { return {x * times, y * times}; }
};

inline constexpr Point east{1, 0}, south{0, 1}, west{-1, 0}, north{0, -1};
inline constexpr std::array clockwise{east, south, west, north};

// A map being drawn. What falls outside it is clipped, so a layout works at every size.
class Canvas {
 public:
  Canvas(int width, int height)
      : width_(width), height_(height), text_(offset({0, height}), empty) {
    for (int y = 0; y < height; ++y) text_[offset({width, y})] = '\n';
  }

  int width() const { return width_; }
  int height() const { return height_; }

  bool contains(Point tile) const {
    return tile.x >= 0 && tile.x < width_ && tile.y >= 0 && tile.y < height_;
  }
  bool is_road(Point tile) const { return contains(tile) && text_[offset(tile)] == road; }
  bool is_empty(Point tile) const { return contains(tile) && text_[offset(tile)] == empty; }

  Point random_tile(Random& random) const {
    return {random.between(0, width_ - 1), random.between(0, height_ - 1)};
  }

  void set(Point tile, char value) {
    if (contains(tile)) text_[offset(tile)] = value;
  }

  void pave_line(Point first, Point step, int length) {
    for (int i = 0; i < length; ++i) set(first + step * i, road);
  }

  // Paves straight on from a road, for at most `longest` tiles and while that closes no loop.
  // Returns the number paved.
  int pave_dead_end(Point from, Point step, int longest) {
    int length = 0;
    for (Point tile = from + step; length < longest && touches_one_road(tile); tile = tile + step) {
      set(tile, road);
      ++length;
    }
    return length;
  }

  std::string text() && { return std::move(text_); }

 private:
  size_t offset(Point tile) const { return static_cast<size_t>(tile.y) * (width_ + 1) + tile.x; }

  bool touches_one_road(Point tile) const {
    const auto leads_to_road = [&](Point step) { return is_road(tile + step); };
    return is_empty(tile) && std::ranges::count_if(clockwise, leads_to_road) == 1;
  }

  int width_, height_;
  std::string text_;
};

}  // namespace puzzlebench::roads

#include "core/puzzles/roads/referee/simpler.hpp"

#include <algorithm>
#include <vector>

#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {
namespace {

struct Window {
  size_t left, top, width, height;
};

std::vector<Window> crops(size_t width, size_t height) {
  std::vector<Window> windows;
  for (size_t columns = width / 2, rows = height / 2; columns + rows > 0; columns /= 2, rows /= 2) {
    if (rows > 0) {
      windows.push_back({0, 0, width, height - rows});
      windows.push_back({0, rows, width, height - rows});
    }
    if (columns > 0) {
      windows.push_back({0, 0, width - columns, height});
      windows.push_back({columns, 0, width - columns, height});
    }
  }
  return windows;
}

std::string cropped(TextGrid map, Window window) {
  std::string text;
  for (size_t y = window.top; y < window.top + window.height; ++y) {
    text.append(map.row(y).substr(window.left, window.width)).push_back('\n');
  }
  return text;
}

// Roads are numbered from 0 in reading order.
std::string without_roads(TextGrid map, size_t first, size_t count) {
  std::string text(map.text());
  size_t number = 0;
  for (char& tile : text) {
    if (tile != road) continue;
    if (number >= first && number < first + count) tile = empty;
    ++number;
  }
  return text;
}

}  // namespace

std::optional<std::string> simpler_map(TextGrid map, uint64_t step) {
  const std::vector<Window> windows = crops(map.width(), map.height());
  if (step < windows.size()) return cropped(map, windows[step]);
  step -= windows.size();

  const size_t road_count = std::ranges::count(map.text(), road);
  for (size_t share = road_count; share > 0; share /= 2) {
    const size_t shares = (road_count + share - 1) / share;
    if (step < shares) return without_roads(map, step * share, share);
    step -= shares;
  }
  return std::nullopt;
}

}  // namespace puzzlebench::roads

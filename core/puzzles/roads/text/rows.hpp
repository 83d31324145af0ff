// What every form of map has in common: rows of one width, within the limit on tiles.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/instance_list.hpp"

namespace puzzlebench::roads {

// The number of road and empty tiles that the text starts with.
size_t leading_tiles(std::string_view text);

// Throws LineError if a map of this size has more than max_cells tiles.
void require_size_within_limit(uint64_t width, uint64_t height, uint64_t line);

// The canonical text of the map being read.
class Rows {
 public:
  size_t count() const { return count_; }
  size_t width() const { return width_; }

  // Takes one or more tiles. Throws LineError if the map would be ragged or too big.
  void add(std::string_view row, uint64_t line);

  // Hands over the map, if there is one, and starts afresh.
  void deliver(uint64_t first_line, InstanceList& out);

 private:
  std::string text_;
  size_t width_ = 0, count_ = 0;
};

}  // namespace puzzlebench::roads

// The .map files of the MovingAI pathfinding benchmarks. Passable ground is read as road.
//
//   type octile
//   height 2
//   width 3
//   map
//   ..@
//   ...
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzles/roads/text/rows.hpp"

namespace puzzlebench::roads {

// One map being read. Malformed input throws LineError.
class MovingAiMap {
 public:
  static bool is_header_line(std::string_view line);

  // Takes a line that is not blank, and adds it to `rows` if it is one. True after the last row.
  bool take_line(std::string_view line, uint64_t number, Rows& rows);

  // Why the map cannot end after these rows.
  std::string what_is_missing(const Rows& rows) const;

 private:
  void take_header_line(std::string_view line, uint64_t number);
  std::string_view tiles_of(std::string_view line, uint64_t number);

  std::optional<uint64_t> width_, height_;
  bool header_ended_ = false;
  std::string tiles_;
};

}  // namespace puzzlebench::roads

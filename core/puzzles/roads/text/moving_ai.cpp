#include "core/puzzles/roads/text/moving_ai.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/characters.hpp"
#include "core/base/input_error.hpp"
#include "core/base/instance_parser.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {
namespace {

constexpr std::string_view passable = ".GSE";
constexpr std::string_view blocked = "@OTW";

// NUL for a letter that is no terrain.
constexpr std::array<char, 256> tile_of_terrain = [] {
  std::array<char, 256> tiles{};
  for (const char terrain : passable) tiles[terrain] = road;
  for (const char terrain : blocked) tiles[terrain] = empty;
  return tiles;
}();

struct HeaderLine {
  std::string_view key, value;
};

HeaderLine split(std::string_view line) {
  constexpr std::string_view spaces = " \t";
  const size_t key_end = std::min(line.find_first_of(spaces), line.size());
  const size_t value_start = std::min(line.find_first_not_of(spaces, key_end), line.size());
  return {line.substr(0, key_end), line.substr(value_start)};
}

void set_side(std::optional<uint64_t>& side, HeaderLine field, uint64_t number) {
  if (side) throw LineError(number, fmt::format("this header gives the {} twice", field.key));
  side = parse_whole(field.value);
  if (side.value_or(0) == 0) {
    throw LineError(number, fmt::format("the {} must be a whole number from 1 to {}, not {}",
                                        field.key, max_cells, quote(field.value)));
  }
}

}  // namespace

bool MovingAiMap::is_header_line(std::string_view line) {
  constexpr size_t past_longest_key = 7;
  const std::string_view key = split(line.substr(0, past_longest_key)).key;
  return key == "type" || key == "height" || key == "width";
}

bool MovingAiMap::take_line(std::string_view line, uint64_t number, Rows& rows) {
  if (!header_ended_) {
    take_header_line(line, number);
    return false;
  }
  if (is_header_line(line)) throw LineError(number, what_is_missing(rows));
  rows.add(tiles_of(line, number), number);
  return rows.count() == *height_;
}

std::string MovingAiMap::what_is_missing(const Rows& rows) const {
  if (!header_ended_) return "this MovingAI header has no line 'map' and no rows after it";
  return fmt::format("this MovingAI map ends after {} of its {} rows", rows.count(), *height_);
}

void MovingAiMap::take_header_line(std::string_view line, uint64_t number) {
  const HeaderLine field = split(line);
  if (field.key == "width") {
    set_side(width_, field, number);
  } else if (field.key == "height") {
    set_side(height_, field, number);
  } else if (line == "map") {
    if (!width_ || !height_) {
      throw LineError(number,
                      fmt::format("this MovingAI header has no {}", width_ ? "height" : "width"));
    }
    header_ended_ = true;
  } else if (field.key != "type") {
    throw LineError(number,
                    fmt::format("expected type, height, width or map in a MovingAI header, not {}",
                                quote(line)));
  }
  if (width_ && height_) require_size_within_limit(*width_, *height_, number);
}

std::string_view MovingAiMap::tiles_of(std::string_view line, uint64_t number) {
  tiles_.resize(line.size());
  std::ranges::transform(line, tiles_.begin(),
                         [](uint8_t terrain) { return tile_of_terrain[terrain]; });
  if (const size_t stray = tiles_.find('\0'); stray != std::string::npos) {
    throw LineError(number,
                    fmt::format("column {} is {}, but a MovingAI map has only '{}' for passable "
                                "ground and '{}' for the rest",
                                stray + 1, quote(character_at(line, stray)), passable, blocked));
  }
  if (line.size() != *width_) {
    const bool swapped = line.size() == *height_;
    throw LineError(number,
                    fmt::format("this row is {} wide, but the header says width {}{}", line.size(),
                                *width_, swapped ? "; are width and height swapped?" : ""));
  }
  return tiles_;
}

}  // namespace puzzlebench::roads

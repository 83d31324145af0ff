#include "core/puzzles/roads/text/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/base/instance_parser.hpp"
#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {
namespace {

bool is_tile(char letter) { return (letter == road) | (letter == empty); }

// The most that is set aside for a map on the evidence of its first row.
constexpr size_t largest_guess_bytes = size_t{32} << 20;

}  // namespace

size_t leading_tiles(std::string_view text) {
  // Most texts are all tiles, and a loop without an exit is one that the compiler vectorises.
  uint8_t strays = 0;
  for (const char letter : text) strays |= static_cast<uint8_t>(!is_tile(letter));
  return strays == 0 ? text.size() : std::ranges::find_if_not(text, is_tile) - text.begin();
}

std::string_view character_at(std::string_view text, size_t offset) {
  const auto top_bits = [&](size_t at) { return static_cast<uint8_t>(text[at]) >> 6; };
  size_t end = offset + 1;
  if (top_bits(offset) == 0b11) {
    while (end < std::min(text.size(), offset + 4) && top_bits(end) == 0b10) ++end;
  }
  return text.substr(offset, end - offset);
}

void require_size_within_limit(uint64_t width, uint64_t height, uint64_t line) {
  if (width > max_cells || height > max_cells || width * height > max_cells) {
    throw LineError(line, fmt::format("a map of {}x{} is past the limit of {} tiles", width, height,
                                      max_cells));
  }
}

void Rows::add(std::string_view row, uint64_t line) {
  if (count_ == 0) width_ = row.size();
  if (row.size() != width_) {
    throw LineError(line, fmt::format("row {} is {} wide, but the first row of this map is {} wide",
                                      count_ + 1, row.size(), width_));
  }
  require_size_within_limit(width_, count_ + 1, line);
  // Room for a square spares most maps the copies of a growing buffer. Unused pages cost nothing.
  if (count_ == 0) text_.reserve(std::min((width_ + 1) * width_, largest_guess_bytes));
  text_.append(row).push_back('\n');
  ++count_;
}

void Rows::deliver(uint64_t first_line, InstanceList& out) {
  if (count_ == 0) return;
  out.take(text_, first_line);
  count_ = 0;
}

}  // namespace puzzlebench::roads

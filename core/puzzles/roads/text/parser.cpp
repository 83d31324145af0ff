// Any character may separate the rows of a one-line map, so a line such as "##o##" is either a
// whole map or a row with a stray character. Only the next line tells which: a map like that is
// held back until a blank line or the end of the file, and refused if anything else follows.
#include "core/puzzles/roads/text/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/characters.hpp"
#include "core/base/input_error.hpp"
#include "core/puzzles/roads/model/tiles.hpp"
#include "core/puzzles/roads/text/moving_ai.hpp"
#include "core/puzzles/roads/text/rows.hpp"

namespace puzzlebench::roads {
namespace {

constexpr std::string_view mark(&dead_end, 1);

bool is_usual_separator(std::string_view character) {
  return std::string_view(",;:|/\t").find(character) != std::string_view::npos;
}

// As answers and other programs' maps have them.
bool is_drawn_as_tile(std::string_view character) {
  return character == "@" || std::isalnum(static_cast<uint8_t>(character.front())) != 0;
}

bool looks_like_comment(std::string_view line) {
  const auto is_lower = [](uint8_t letter) { return std::islower(letter) != 0; };
  const auto in_word = [&](char one, char next) { return is_lower(one) && is_lower(next); };
  return line.starts_with("//") || std::ranges::adjacent_find(line, in_word) != line.end();
}

// Why a line is no row, given the offset of a character that is no tile.
std::string describe_stray(std::string_view line, size_t offset) {
  if (looks_like_comment(line)) {
    return fmt::format("{} is not a row of '#' and '.'; maps have no comments or titles",
                       quote(line));
  }
  const std::string_view stray = character_at(line, offset);
  std::string_view advice = "a map has only '#' for a road and '.' for no road";
  if (stray == " " || std::isalpha(static_cast<uint8_t>(stray.front())) != 0) {
    advice =
        "a map has only '#' and '.'; if it is a maze, note that '#' is a road here, not a wall";
  }
  if (stray == mark) advice = "that marks a dead end; give the map, not its answer";
  if (stray == "@") advice = "a map has only '#' and '.', unless it has a MovingAI header";
  return fmt::format("column {} is {}, but {}", offset + 1, quote(stray), advice);
}

class MapParser final : public InstanceParser {
 public:
  // The biggest map on one line, with a separator after each tile, and its line end.
  size_t max_line_bytes() const override { return 2 * max_cells + 2; }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    last_line_ = number;
    if (state_ == State::in_moving_ai) {
      if (!line.empty()) take_moving_ai_line(line, out);
    } else if (line.empty()) {
      rows_.deliver(first_line_, out);
      state_ = State::between_maps;
    } else if (state_ == State::in_rows) {
      take_row(line);
    } else {
      start_map(line, out);
    }
  }

  void finish(InstanceList& out) override {
    if (state_ == State::in_moving_ai) {
      throw LineError(last_line_, moving_ai_.what_is_missing(rows_));
    }
    rows_.deliver(first_line_, out);
  }

 private:
  enum class State {
    between_maps,
    in_rows,
    in_moving_ai,
    after_moving_ai,
    after_one_line_map,
    holding_one_line_map
  };

  void take_row(std::string_view line) {
    const size_t tiles = leading_tiles(line);
    if (tiles < line.size()) throw LineError(last_line_, describe_stray(line, tiles));
    rows_.add(line, last_line_);
  }

  void start_map(std::string_view line, InstanceList& out) {
    if (state_ == State::holding_one_line_map) throw LineError(first_line_, doubt_);
    first_line_ = last_line_;
    const size_t tiles = leading_tiles(line);
    if (tiles == 0 && MovingAiMap::is_header_line(line)) {
      moving_ai_ = {};
      state_ = State::in_moving_ai;
      take_moving_ai_line(line, out);
    } else if (state_ == State::after_moving_ai) {
      throw LineError(last_line_, "the MovingAI map above has more rows than its header says");
    } else if (tiles < line.size()) {
      take_one_line_map(line, tiles, out);
    } else if (state_ == State::after_one_line_map) {
      throw LineError(last_line_,
                      "this row follows a whole map on one line; put a blank line between maps");
    } else {
      state_ = State::in_rows;
      rows_.add(line, last_line_);
    }
  }

  void take_moving_ai_line(std::string_view line, InstanceList& out) {
    if (!moving_ai_.take_line(line, last_line_, rows_)) return;
    rows_.deliver(first_line_, out);
    state_ = State::after_moving_ai;
  }

  void take_one_line_map(std::string_view line, size_t width, InstanceList& out) {
    const std::string_view separator = character_at(line, width);
    const bool left_open = line.ends_with(separator);
    // Such a line could as well be a whole answer, or a row with a slip at its end.
    const bool marked = separator == mark && (left_open || line.find(road) == line.npos);
    const bool slip = width + separator.size() == line.size() && !is_usual_separator(separator);
    if (width == 0 || marked || slip || looks_like_comment(line.substr(0, width + 80))) {
      throw LineError(last_line_, describe_stray(line, width));
    }
    split_into_rows(line, separator);

    const bool regular = is_usual_separator(separator) || rows_.count() > 2;
    if (regular && width > 1 && !left_open && !is_drawn_as_tile(separator)) {
      rows_.deliver(first_line_, out);
      state_ = State::after_one_line_map;
      return;
    }
    doubt_ =
        describe_stray(line, width) + "; if this line is a whole map, put a blank line after it";
    state_ = State::holding_one_line_map;
  }

  void split_into_rows(std::string_view line, std::string_view separator) {
    for (size_t start = 0; start < line.size();) {
      const size_t end = std::min(line.find(separator, start), line.size());
      const std::string_view row = line.substr(start, end - start);
      const size_t tiles = leading_tiles(row);
      const bool ragged = rows_.count() > 0 && row.size() != rows_.width();
      if (tiles < row.size() || ragged) refuse_one_line_map(line, separator, row);
      rows_.add(row, last_line_);
      start = end + separator.size();
    }
  }

  // Words the fault for the likelier reading of the line, and mentions the other.
  [[noreturn]] void refuse_one_line_map(std::string_view line, std::string_view separator,
                                        std::string_view bad_row) const {
    if (separator == mark) throw LineError(last_line_, describe_stray(line, rows_.width()));
    const std::string as_map = fmt::format(
        "with {} between the rows of a map, row {} is {}, but must be {} wide, of '#' and '.'",
        quote(separator), rows_.count() + 1, quote(bad_row), rows_.width());
    if (is_usual_separator(separator) || rows_.count() > 1) throw LineError(last_line_, as_map);
    throw LineError(last_line_,
                    fmt::format("{}; and {}", describe_stray(line, rows_.width()), as_map));
  }

  State state_ = State::between_maps;
  uint64_t first_line_ = 0, last_line_ = 0;
  Rows rows_;
  MovingAiMap moving_ai_;
  std::string doubt_;  // The message if the map that is held back turns out to be a row.
};

}  // namespace

std::unique_ptr<InstanceParser> make_map_parser() { return std::make_unique<MapParser>(); }

}  // namespace puzzlebench::roads

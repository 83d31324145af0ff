#include "core/puzzles/minesweeper/text/parser.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string>

#include "core/base/characters.hpp"
#include "core/base/find_rare.hpp"
#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/minesweeper/model/board.hpp"

namespace puzzlebench::minesweeper {
namespace {

constexpr bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }
constexpr bool is_cell(char c) { return is_clue(c) | (c == mine) | (c == covered); }

bool is_plain_row(std::string_view line) {
  return !find_rare(0, line.size(), [=](size_t index) { return !is_cell(line[index]); });
}

// As in "1 . * ." and "1,.,*,.".
bool has_separated_cells(std::string_view line) {
  const auto touching = [](char a, char b) { return !is_separator(a) && !is_separator(b); };
  return std::ranges::adjacent_find(line, touching) == line.end();
}

// The first fields of a line: a header's three, and one to tell whether there are more.
struct HeaderFields {
  std::array<std::string_view, 4> text;

  explicit HeaderFields(std::string_view line) {
    for (std::string_view& field : text) field = take_field<is_separator>(line);
  }

  bool are_numbers(size_t count) const {
    const auto is_number = [](std::string_view field) {
      return !field.empty() && std::ranges::all_of(field, is_digit);
    };
    return text[count].empty() && std::all_of(text.begin(), text.begin() + count, is_number);
  }
};

class BoardParser final : public InstanceParser {
 public:
  size_t max_line_bytes() const override {
    constexpr size_t room_for_outer_spaces = 1024;
    return max_cells + room_for_outer_spaces;
  }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    if (std::ranges::all_of(line, is_separator)) return;
    if (rows_read_ == height_) {
      if (!line.starts_with('#')) take_header(line, number);
      return;
    }
    take_row(line, number);
    if (++rows_read_ == height_) out.take(board_, header_line_);
  }

  void finish(InstanceList& /*out*/) override {
    if (rows_read_ < height_) {
      throw LineError(header_line_, fmt::format("the file ends after {} of this board's {} rows",
                                                rows_read_, height_));
    }
  }

 private:
  // The board grows as its rows arrive: the size in a header is only a claim.
  void take_header(std::string_view line, uint64_t number) {
    const HeaderFields fields(line);
    if (!fields.are_numbers(3)) throw LineError(number, why_not_a_header(line, fields));
    const auto value = [&](size_t field) {
      return std::min(parse_whole(fields.text[field]).value_or(max_cells + 1), max_cells + 1);
    };
    width_ = value(0);
    height_ = value(1);
    const uint64_t mines = value(2);
    if (width_ == 0 || height_ == 0) {
      throw LineError(number,
                      fmt::format("WIDTH and HEIGHT must be at least 1 in {}", quote(line)));
    }
    if (width_ * height_ > max_cells || mines > max_cells) {
      throw LineError(
          number, fmt::format("{} asks for more than the limit of {} {}", quote(line), max_cells,
                              width_ * height_ > max_cells ? "cells" : "mines"));
    }
    header_line_ = number;
    rows_read_ = 0;
    fmt::format_to(std::back_inserter(board_), FMT_COMPILE("{} {} {}\n"), width_, height_, mines);
  }

  std::string why_not_a_header(std::string_view line, const HeaderFields& fields) const {
    if (fields.are_numbers(2)) {
      return fmt::format("the header {} lacks MINES; add the total, or 0 for any number",
                         quote(line));
    }
    const auto fits_a_row = [](char c) { return is_cell(c) || is_separator(c); };
    if (height_ > 0 && std::ranges::all_of(line, fits_a_row) &&
        static_cast<uint64_t>(std::ranges::count_if(line, is_cell)) == width_) {
      return fmt::format(
          "a row too many: the header on line {} gives HEIGHT {}, and a new board needs a header",
          header_line_, height_);
    }
    return fmt::format("expected a header of three whole numbers, WIDTH HEIGHT MINES, but found {}",
                       quote(line));
  }

  void take_row(std::string_view line, uint64_t number) {
    if (!is_plain_row(line)) line = join_cells(line, number);
    if (line.size() != width_) {
      const bool swapped = rows_read_ == 0 && line.size() == height_;
      throw LineError(
          number,
          fmt::format("row {} has {} cell{}, but the header on line {} gives WIDTH {}{}",
                      rows_read_ + 1, line.size(), line.size() == 1 ? "" : "s", header_line_,
                      width_, swapped ? "; WIDTH and HEIGHT look swapped" : ""));
    }
    board_.append(line);
    board_ += '\n';
  }

  // The cells of a row that has separators between them. Any other stray character is refused.
  std::string_view join_cells(std::string_view line, uint64_t number) {
    const bool separated = has_separated_cells(line);
    if (HeaderFields(line).are_numbers(3)) {
      // On a board three wide, "1 2 1" could be either. Guessing would hide a missing row.
      const bool may_be_row = separated && (width_ == 3 || (rows_read_ == 0 && height_ == 3));
      throw LineError(
          number,
          fmt::format("{} starts a new board, but the one on line {} has only {} of its {} rows{}",
                      quote(line), header_line_, rows_read_, height_,
                      may_be_row ? "; if it is a row, write it without separators" : ""));
    }
    joined_.clear();
    for (size_t index = 0; index < line.size(); ++index) {
      if (separated && is_separator(line[index])) continue;
      if (is_cell(line[index])) {
        joined_ += line[index];
        continue;
      }
      // A stray character among separated cells is more to blame than the separators before it.
      const auto is_stray = [](char c) { return !is_cell(c) && !is_separator(c); };
      const auto* const stray = std::ranges::find_if(line, is_stray);
      const size_t culprit = stray == line.end() ? index : stray - line.begin();
      throw LineError(number, fmt::format("{} in row {} is not a cell; write '.' for a covered "
                                          "cell, '*' for a known mine, or a clue from 0 to 8",
                                          quote(character_at(line, culprit)), rows_read_ + 1));
    }
    return joined_;
  }

  uint64_t width_ = 0;
  uint64_t height_ = 0;
  uint64_t rows_read_ = 0;
  uint64_t header_line_ = 0;
  std::string board_;
  std::string joined_;
};

}  // namespace

std::unique_ptr<InstanceParser> make_board_parser() { return std::make_unique<BoardParser>(); }

}  // namespace puzzlebench::minesweeper

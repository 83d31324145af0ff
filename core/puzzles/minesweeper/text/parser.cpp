#include "core/puzzles/minesweeper/text/parser.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/characters.hpp"
#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/text/rows.hpp"

namespace puzzlebench::minesweeper {
namespace {

constexpr bool is_times(char c) { return c == 'x' || c == 'X'; }

size_t count_cells(std::string_view row) {
  return row.size() - std::ranges::count_if(row, is_separator);
}

// "1 2 1" could be a row or a header. Guessing would hide a missing row.
std::string_view advice_if_row(std::string_view header) {
  return has_separated_cells(header) ? "; if it is a row, write it without separators" : "";
}

// The first fields of a line: a header's three, and one to tell whether there are more.
struct HeaderFields {
  std::array<std::string_view, 4> text;

  explicit HeaderFields(std::string_view line) {
    std::string_view rest = line;
    for (std::string_view& field : text) field = take_field<is_separator>(rest);
    if (!text[1].empty() || !is_digit(text[0].front()) || !is_digit(text[0].back())) return;
    rest = text[0];  // As in "30x16x99".
    for (std::string_view& field : text) field = take_field<is_times>(rest);
  }

  bool are_numbers(size_t count) const {
    const auto is_number = [](std::string_view field) {
      return !field.empty() && std::ranges::all_of(field, is_digit);
    };
    return text[count].empty() && std::all_of(text.begin(), text.begin() + count, is_number);
  }
};

// A file whose boards each have a header.
class HeadedBoards {
 public:
  explicit HeadedBoards(RowReader& rows) : rows_(rows) {}

  void take_line(std::string_view line, uint64_t number, InstanceList& out) {
    if (std::ranges::all_of(line, is_separator)) return;
    if (rows_read_ == height_) {
      if (!line.starts_with('#') || is_extra_row(line, number)) take_header(line, number);
      return;
    }
    take_row(line, number);
    if (++rows_read_ == height_) out.take(board_, header_line_);
  }

  void finish() const {
    if (rows_read_ < height_) {
      throw LineError(header_line_, fmt::format("the file ends after {} of this board's {} rows",
                                                rows_read_, height_));
    }
  }

 private:
  // After a board that has '#' for cells, what looks like one more row is no comment.
  bool is_extra_row(std::string_view line, uint64_t number) const {
    return has_hashes_ && number == last_row_line_ + 1 && fits_as_row(line);
  }

  bool fits_as_row(std::string_view line) const {
    return rows_.may_be_row(line) && count_cells(line) == width_;
  }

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
    first_row_advice_ = header_line_ == 0 ? advice_if_row(line) : "";
    header_line_ = number;
    rows_read_ = 0;
    has_hashes_ = false;
    rows_.begin_board();
    fmt::format_to(std::back_inserter(board_), FMT_COMPILE("{} {} {}\n"), width_, height_, mines);
  }

  std::string why_not_a_header(std::string_view line, const HeaderFields& fields) const {
    if (fields.are_numbers(2)) {
      return fmt::format("the header {} lacks MINES; add the total, or 0 for any number{}",
                         quote(line), height_ == 0 ? advice_if_row(line) : "");
    }
    if (height_ > 0 && fits_as_row(line)) {
      return fmt::format(
          "a row too many: the header on line {} gives HEIGHT {}, and a new board needs a header",
          header_line_, height_);
    }
    return fmt::format("expected a header of three whole numbers, WIDTH HEIGHT MINES, but found {}",
                       quote(line));
  }

  void take_row(std::string_view line, uint64_t number) {
    if (!rows_.is_canonical(line)) {
      if (HeaderFields(line).are_numbers(3)) throw LineError(number, why_not_a_row(line));
      has_hashes_ |= line.find('#') != std::string_view::npos;
      line = rows_.read(line, number, rows_read_ + 1);
    }
    last_row_line_ = number;
    if (line.size() != width_) {
      const bool swapped = rows_read_ == 0 && line.size() == height_;
      if (rows_read_ == 0 && line.size() == 3 && !swapped && !first_row_advice_.empty()) {
        throw LineError(
            header_line_,
            fmt::format("this header gives WIDTH {}, but the row below it has 3 cells{}", width_,
                        first_row_advice_));
      }
      throw LineError(
          number,
          fmt::format("row {} has {} cell{}, but the header on line {} gives WIDTH {}{}",
                      rows_read_ + 1, line.size(), line.size() == 1 ? "" : "s", header_line_,
                      width_, swapped ? "; WIDTH and HEIGHT look swapped" : ""));
    }
    board_.append(line);
    board_ += '\n';
  }

  std::string why_not_a_row(std::string_view header) const {
    const bool fits = width_ == 3 || (rows_read_ == 0 && height_ == 3);
    return fmt::format("{} starts a new board, but the one on line {} has only {} of its {} rows{}",
                       quote(header), header_line_, rows_read_, height_,
                       fits ? advice_if_row(header) : "");
  }

  RowReader& rows_;
  uint64_t width_ = 0;
  uint64_t height_ = 0;
  uint64_t rows_read_ = 0;
  uint64_t header_line_ = 0;
  uint64_t last_row_line_ = 0;
  bool has_hashes_ = false;
  std::string_view first_row_advice_;  // If this header could be the file's first row.
  std::string board_;
};

// Without headers, a row with a stray character must not pass for a comment.
bool is_surely_comment(std::string_view line, const RowReader& rows) {
  return line.starts_with("# ") && !has_separated_cells(line) && !rows.may_be_row(line);
}

// A file whose boards have no header, and end at a blank line.
class BareBoards {
 public:
  explicit BareBoards(RowReader& rows) : rows_(rows) {}

  void take_line(std::string_view line, uint64_t number, InstanceList& out) {
    if (std::ranges::all_of(line, is_separator)) {
      // A board of one row waits: the next line may show that the rows are double-spaced.
      if (height_ > 1) finish(out);
      is_after_gap_ = true;
    } else if (!is_surely_comment(line, rows_)) {
      take_row(line, number, out);
    } else if (!is_between_boards()) {
      throw LineError(number, "a comment cannot stand within a board; put a blank line above it");
    }
  }

  void finish(InstanceList& out) {
    if (height_ == 0) return;
    board_.insert(0, fmt::format("{} {} 0\n", width_, std::exchange(height_, 0)));
    out.take(board_, first_line_);
  }

 private:
  bool is_between_boards() const { return height_ == 0 || is_after_gap_; }

  void refuse_header(std::string_view line, uint64_t number) const {
    const bool is_next_row =
        !is_between_boards() && is_separated_ && width_ == 3 && has_separated_cells(line);
    if (is_next_row || !HeaderFields(line).are_numbers(3)) return;
    throw LineError(number, fmt::format("{} looks like a header, but the board on line {} has "
                                        "none; give every board a header, or none{}",
                                        quote(line), first_line_,
                                        is_between_boards() ? advice_if_row(line) : ""));
  }

  void begin_board(size_t width, bool is_separated, uint64_t number, InstanceList& out) {
    if (height_ == 1 && width == width_) {
      throw LineError(number, fmt::format("this could be a board, or the next row of the one on "
                                          "line {}; remove the blank line, or add headers",
                                          first_line_));
    }
    finish(out);
    width_ = width;
    is_separated_ = is_separated;
    first_line_ = number;
    is_after_gap_ = false;
  }

  void take_row(std::string_view line, uint64_t number, InstanceList& out) {
    const bool is_first = is_between_boards();
    if (is_first) rows_.begin_board();
    std::string_view cells = line;
    if (!rows_.is_canonical(line)) {
      refuse_header(line, number);
      cells = rows_.read(line, number, is_first ? 1 : height_ + 1);
    }
    const bool is_separated = cells.size() != line.size();
    if (is_first) begin_board(cells.size(), is_separated, number, out);
    if (cells.size() != width_) {
      throw LineError(number, fmt::format("row {} has {} cell{}, but the first row of this board "
                                          "with no header, on line {}, has {}",
                                          height_ + 1, cells.size(), cells.size() == 1 ? "" : "s",
                                          first_line_, width_));
    }
    // A mistyped header, such as "4 1 2 7", must not pass for a row.
    if (width_ > 1 && is_separated_ != is_separated) {
      throw LineError(first_line_,
                      fmt::format("this row and the one on line {} are spaced in different ways; "
                                  "space all rows alike, or start with WIDTH HEIGHT MINES",
                                  number));
    }
    if (++height_ * width_ > max_cells) {
      throw LineError(first_line_,
                      fmt::format("this board has more than the limit of {} cells", max_cells));
    }
    board_.append(cells);
    board_ += '\n';
  }

  RowReader& rows_;
  uint64_t width_ = 0;
  uint64_t height_ = 0;
  uint64_t first_line_ = 0;
  bool is_separated_ = false;
  bool is_after_gap_ = false;
  std::string board_;
};

// The first line that does not start with '#' shows whether a file has headers. Until then, "####"
// could be a comment or a row, and is kept back.
class BoardParser final : public InstanceParser {
 public:
  explicit BoardParser(std::string_view symbols) : rows_(symbols) {}

  size_t max_line_bytes() const override {
    constexpr size_t room_for_outer_spaces = 1024;
    return max_cells + room_for_outer_spaces;
  }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    if (headed_) return headed_->take_line(line, number, out);
    if (bare_) return bare_->take_line(line, number, out);
    if (std::ranges::all_of(line, is_separator)) return keep_back("", number, out);
    if (line.starts_with('#')) {
      if (!is_surely_comment(line, rows_)) keep_back(line, number, out);
      return;
    }
    if (is_first_row(line)) {
      begin_bare_boards(out);
    } else {
      headed_.emplace(rows_);
    }
    take_line(line, number, out);
  }

  void finish(InstanceList& out) override {
    if (headed_) return headed_->finish();
    if (!bare_) begin_bare_boards(out);
    bare_->finish(out);
  }

 private:
  // A row may have a stray character. Anything else is read as a header, which gives the better
  // message if it is none.
  bool is_first_row(std::string_view line) const {
    const HeaderFields fields(line);
    if (fields.are_numbers(3) || fields.are_numbers(2)) return false;
    if (!has_separated_cells(line) && std::ranges::any_of(line, is_separator)) return false;
    const size_t covers = std::ranges::count_if(line, [this](char c) {
      return !is_digit(c) && !is_separator(c) && rows_.may_be_row({&c, 1});
    });
    return rows_.may_be_row(line) || 3 * covers > count_cells(line);
  }

  void keep_back(std::string_view line, uint64_t number, InstanceList& out) {
    if (line.empty() && (kept_back_.empty() || kept_back_.back().first.empty())) return;
    kept_back_.emplace_back(line, number);
    if (kept_back_.size() > most_comment_lines ||
        (kept_bytes_ += line.size()) > most_comment_bytes) {
      begin_bare_boards(out);
    }
  }

  void begin_bare_boards(InstanceList& out) {
    bare_.emplace(rows_);
    for (const auto& [line, number] : std::exchange(kept_back_, {})) {
      bare_->take_line(line, number, out);
    }
  }

  // No comment has so many lines that look like rows.
  static constexpr size_t most_comment_lines = 10'000;
  static constexpr size_t most_comment_bytes = 1 << 20;

  RowReader rows_;
  std::optional<HeadedBoards> headed_;
  std::optional<BareBoards> bare_;
  std::vector<std::pair<std::string, uint64_t>> kept_back_;  // With their line numbers.
  size_t kept_bytes_ = 0;
};

}  // namespace

std::unique_ptr<InstanceParser> make_board_parser(std::string_view symbols) {
  return std::make_unique<BoardParser>(symbols);
}

}  // namespace puzzlebench::minesweeper

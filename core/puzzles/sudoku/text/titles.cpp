#include "core/puzzles/sudoku/text/titles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr size_t max_remembered_titles = 16;
constexpr int max_titles_in_a_row = 100'000;
constexpr int max_labels_in_a_row = 3;  // A count, and a size in two parts.

bool names_missing_value(const Fields& fields) {
  constexpr std::array<std::string_view, 4> anywhere{"NaN", "nan", "NULL", "null"};
  constexpr std::array<std::string_view, 4> alone{"NA", "na", "None", "undefined"};
  return std::ranges::find_first_of(fields, anywhere) != fields.end() ||
         std::ranges::count(alone, fields.joined()) > 0;
}

[[noreturn]] void refuse_lost_puzzle(std::string_view line, uint64_t number) {
  throw LineError(number,
                  fmt::format("{} has a missing value where its puzzle should be", quote(line)));
}

// "Puzzle 9" and "Puzzle 10" have the same wording.
std::string wording_of(const Fields& title) {
  std::string wording = title.joined();
  std::erase_if(wording, is_digit);
  return wording;
}

// "Solution 3:" does, but "Solutions: 1" is a statistic.
bool heads_solution(const Fields& title) {
  const size_t colon = title.line().find(':');
  const bool has_value =
      colon != std::string_view::npos && title[title.size() - 1].data() > &title.line()[colon];
  return !has_value && title.size() <= 2 && names_solution(title[0]);
}

size_t count_delimiters(std::string_view line) {
  return std::ranges::count_if(line, [](char c) { return c == ',' || c == ';' || c == '\t'; });
}

}  // namespace

void refuse_sheet_error(std::string_view line, uint64_t number) {
  constexpr std::array errors{"#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"};
  if (std::ranges::any_of(errors, [&](const char* error) { return line.starts_with(error); })) {
    refuse_lost_puzzle(line, number);
  }
}

bool starts_with_missing_value(const Fields& fields) {
  const std::string_view line = fields.line();
  return line.starts_with(',') || line.starts_with(';') || line.starts_with(R"("")") ||
         names_missing_value(fields);
}

void Titles::take(const Fields& fields, uint64_t number, bool is_within_grid) {
  const bool label = is_label(fields);
  // Two long numbers in a row are rows that lost their leading zeros.
  const bool has_room =
      labels_in_a_row_ == 0 || (labels_in_a_row_ < max_labels_in_a_row && is_size_header(fields));
  if (label ? is_within_grid || !has_room : !is_title(fields, notation_.alphabet)) {
    throw LineError(number, describe_damage(fields, notation_.alphabet));
  }
  if (names_missing_value(fields)) refuse_lost_puzzle(fields.line(), number);
  if (label) check_boxes(fields, number);
  labels_in_a_row_ = label ? labels_in_a_row_ + 1 : 0;

  const std::string wording = wording_of(fields);
  if (!has_grids_ && !label && top_wordings_.size() < max_remembered_titles) {
    top_wordings_.insert(wording);
  }
  const bool repeats_top = !label && top_wordings_.contains(wording);
  // Among one-line puzzles, a number may be one that has lost its leading zeros.
  const auto lone_number = label ? parse_whole(trimmed(fields.joined(), ".")) : std::nullopt;
  const bool counts_on = lone_number && last_number_ && *lone_number == *last_number_ + 1;
  const bool is_rating = label && !lone_number && fields.size() == 1;
  const bool is_last = fields.line() == "0";  // As it ends the input of many a contest.
  if (lone_number) last_number_ = lone_number;
  if (!record_.empty() && !repeats_top &&
      (label ? !counts_on && !is_rating : resembles_record(fields))) {
    throw LineError(number,
                    fmt::format("expected a puzzle of {} cells, not {}; start a comment with '#'",
                                notation_.grid_cells(), quote(fields.line())));
  }

  if (++pending_ > max_titles_in_a_row) {
    throw LineError(number, fmt::format("there is no puzzle in the last {} lines of text",
                                        max_titles_in_a_row));
  }
  announce_solution_ |= !label && heads_solution(fields);
  const bool is_numbered = wording.size() < fields.symbol_count() && fields.size() <= 2 &&
                           fields.line().find(": ") == std::string_view::npos;
  // A number at the very end may be a grid that was cut short, unless other grids have one too.
  const bool is_statistic = label && !counts_on && (is_last || has_numbers_below_);
  has_numbers_below_ |= label && has_grids_;
  if (heading_line_ == 0 && (!has_grids_ || (label ? !is_statistic : repeats_top && is_numbered))) {
    heading_line_ = number;
    heading_ = fields.line();
  }
}

void Titles::note_grid(std::string_view record) {
  has_grids_ = true;
  pending_ = 0;
  announce_solution_ = false;
  record_ = record;
  labels_in_a_row_ = 0;
  heading_line_ = 0;
}

void Titles::finish() const {
  if (heading_line_ == 0) return;
  throw LineError(heading_line_,
                  fmt::format("{} is not a puzzle, and no puzzle follows it", quote(heading_)));
}

// Whether the line is like the last one that had a puzzle, but for that puzzle.
bool Titles::resembles_record(const Fields& fields) const {
  Fields record;
  record.split(record_);
  if (record.size() < 2) return false;
  if (const size_t delimiters = count_delimiters(record_); delimiters > 0) {
    return count_delimiters(fields.line()) == delimiters;
  }
  if (record[0] == fields[0]) return !names_solution(fields[0]);
  return record[0].size() == fields[0].size() && fields.size() + 1 == record.size() &&
         std::ranges::any_of(fields[0], is_digit);
}

// Programs differ on whether the height or the width of a box comes first.
void Titles::check_boxes(const Fields& label, uint64_t number) const {
  const std::optional<Shape> boxes =
      parse_box(label.size() == 2 ? fmt::format("{}x{}", label[0], label[1]) : label.joined());
  if (notation_.is_shape_stated || !boxes || boxes->side() != notation_.shape.side() ||
      boxes == notation_.shape) {
    return;
  }
  throw LineError(number, fmt::format("{} may give boxes of {} or of {}; say which with --box "
                                      "HEIGHTxWIDTH, or with a corpus's key 'box'",
                                      quote(label.line()), box_name(*boxes),
                                      box_name({boxes->box_width, boxes->box_height})));
}

}  // namespace puzzlebench::sudoku

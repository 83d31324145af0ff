#include "core/puzzles/sudoku/text/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/boxed_line.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

int root_of(size_t cells) { return static_cast<int>(std::lround(std::sqrt(cells))); }

bool is_symbol(char cell) { return cell != '0' && !is_blank_sign(cell); }

bool repeats_a_given(std::string cells) {
  std::erase_if(cells, [](char cell) { return !is_symbol(cell); });
  std::ranges::sort(cells);
  return std::ranges::adjacent_find(cells) != cells.end();
}

// Whether the first line has a symbol that comes again in its column.
bool clashes_with_first(const std::vector<std::string>& lines) {
  for (size_t row = 1; row < lines[0].size(); ++row) {
    for (size_t column = 0; column < lines[0].size(); ++column) {
      if (is_symbol(lines[0][column]) && lines[row][column] == lines[0][column]) return true;
    }
  }
  return false;
}

}  // namespace

// A line of one stroke is a rule, unless the other lines have that stroke for a blank.
size_t Survey::Tally::rows() const {
  std::string drawn;
  for (const std::string& line : lines) drawn += is_one_stroke(line) ? "" : line;
  return std::ranges::count_if(
      lines, [&](const std::string& line) { return drawn.find(line[0]) != std::string::npos; });
}

Survey::Survey(const StatedNotation& stated) : stated_(stated) {
  notation_.is_shape_stated = stated.shape.has_value();
}

void Survey::take_line(std::string_view line, uint64_t number) {
  if (const std::optional<BoxedLine> boxed = read_boxed_line(trimmed(line, " \t"), number)) {
    if (!evidence_) {
      notation_.lines_name_boxes = !stated_.shape;
      stated_.shape = stated_.shape.value_or(boxed->shape);
      settle_size(stated_.shape->side());
    }
    if (boxed->has_numbers) stated_.alphabet = Alphabet::Kind::numbers;
    return evidence_->add(boxed->cells, false);
  }
  fields_.split(line);
  if (!line.empty() && line == notation_.column_header && columns_ == 0) return;
  if (!evidence_ && take_column_header()) return;
  for (const std::string_view part : parts_with_cells(line)) {
    if (take_cells(notation_.has_row_labels ? without_row_label(part) : part, number)) return;
  }
  fields_.split(line);
  if (tallies_.empty() && is_size_header(fields_)) size_header_ += fields_.joined();
  if (damaged_cells_ == 0 && !is_rule(fields_) && !is_label(fields_) &&
      !is_title(fields_, notation_.alphabet)) {
    damaged_cells_ = damaged_part(fields_, notation_.alphabet).size();
  }
  for (auto& [cells, tally] : tallies_) {
    tally.is_after_gap = true;
    if (!tally.may_be_puzzles) judge(tally, true);
  }
  // No grid has a title among its rows.
  if (is_rule(fields_)) return;
  std::erase_if(tallies_, [](const auto& entry) { return !entry.second.may_be_puzzles; });
}

// False for a header that could as well be a row, which only the number of rows tells apart.
bool Survey::take_column_header() {
  if (columns_ > 0 && !is_rule(fields_)) {
    const std::string_view label = fields_[0];
    const size_t fields = cells_with_empty_fields(fields_.line()).size();
    const bool has_one_more = std::max(fields, fields_.size()) == std::exchange(columns_, 0) + 1;
    const bool has_corner =
        std::string_view(",;\t\"").find(notation_.column_header[0]) != label.npos;
    // A delimiter at the end of each line is no cell.
    if (has_one_more && (has_corner || fields == 0) && label.size() == 1 &&
        label.find_first_of("01Aa") == 0) {
      notation_.has_row_labels = true;
      tallies_.clear();
    } else if (!tallies_.empty()) {
      for (auto& [cells, tally] : tallies_) tally.header = notation_.column_header;
      notation_.column_header.clear();
    }
    return false;
  }
  const bool is_below_row = std::ranges::any_of(tallies_, [&](const auto& tally) {
    return tally.first >= fields_.size();  // A shorter line above is a count.
  });
  if (is_below_row || !counts_columns(fields_)) return false;
  tallies_.clear();
  columns_ = fields_.size();
  notation_.column_header = fields_.line();
  return columns_ > max_side || fields_[0].size() > 1 ||
         (columns_ <= side && !is_digit(fields_[0][0]));
}

bool Survey::take_cells(std::string_view text, uint64_t number) {
  fields_.split(text);
  const std::string written = written_cells(fields_);
  const bool may_be_blanks = is_one_stroke(written) && written.size() <= max_side;
  if (is_rule(fields_) && !may_be_blanks) return false;
  const bool is_separated =
      written.size() == fields_.size() || written.size() + 2 == fields_.size();
  const std::string with_empty = cells_with_empty_fields(text);
  if (written.size() > max_side && take_whole_grid(written, is_separated)) return true;
  if (with_empty.size() > max_side && take_whole_grid(with_empty, true)) return true;
  if (fields_.size() > 1) {
    // Of a puzzle and a long ID beside it, the puzzle is the longer.
    std::vector<std::string_view> longest_first(fields_.begin(), fields_.end());
    std::ranges::stable_sort(longest_first, std::greater(), &std::string_view::size);
    for (const std::string_view field : longest_first) {
      const bool may_be_id = field.size() <= max_side && std::ranges::all_of(field, is_symbol);
      if (!may_be_id && take_whole_grid(field, false)) return true;
    }
  }

  // The givens of a sparse table are no row of a smaller grid.
  const bool has_holes =
      with_empty.find(empty_field) < written.size() || with_empty.size() > written.size() + 1;
  const bool are_givens =
      has_holes && written.size() != side && std::ranges::all_of(written, is_symbol);
  const bool is_taken = !are_givens && take_short_line(written, is_separated, number);
  return take_short_line(with_empty, true, number) || is_taken;
}

bool Survey::take_whole_grid(std::string_view cells, bool is_separated) {
  if (!are_whole_grid(cells) || !allows(root_of(cells.size())) || is_one_stroke(cells))
    return false;
  if (!stated_.shape && is_pencil_marks(fields_)) return false;
  settle_size(root_of(cells.size()));
  evidence_->add(cells, is_separated);
  return true;
}

// False unless the cells may be a row, or a small puzzle.
bool Survey::take_short_line(const std::string& cells, bool is_separated, uint64_t number) {
  const size_t count = cells.size();
  const bool may_be_puzzle = count <= max_side && allows(root_of(count)) && are_whole_grid(cells);
  if (!may_be_puzzle && !(allows(count) && fit_side(cells, static_cast<int>(count)))) return false;
  if (evidence_) {
    if (!is_one_stroke(cells)) evidence_->add(cells, is_separated);
    return true;
  }
  Tally& tally = tallies_.try_emplace(count, Tally{.first_line = number}).first->second;
  tally.may_be_puzzles &= may_be_puzzle;
  if (tally.may_be_puzzles && std::exchange(tally.is_after_gap, false)) {
    tally.gaps_part_bands &= tally.lines.size() % root_of(count) == 0;
    if (tally.lines.size() == count && tally.gaps_part_bands) settle_by_header(tally);
  }
  tally.is_separated |= is_separated;
  tally.lines.push_back(cells);
  judge(tally, false);
  return true;
}

void Survey::judge(Tally& tally, bool has_ended) {
  const size_t cells = tally.lines[0].size();
  const size_t rows = tally.rows();
  if (evidence_ || rows == 0) return;
  if (tally.may_be_puzzles) {
    if (has_ended && rows == cells && allows(cells)) return settle_by_header(tally);
    if (has_ended || rows > cells || !allows(cells)) settle_size(root_of(cells), &tally);
    return;
  }
  if (rows < cells || (!tally.header.empty() && !has_ended && rows < cells + 2)) return;
  // A wrong choice here leaves a grid short, and so is never silent.
  if (!tally.header.empty() && (has_ended ? rows > cells : clashes_with_first(tally.lines))) {
    notation_.column_header = tally.header;
    tally.lines.erase(tally.lines.begin());
  }
  settle_size(static_cast<int>(cells), &tally);
}

// The lines may be puzzles or rows. Above rows there may be "16 16", or the ant colony solver's box
// side and spare number.
void Survey::settle_by_header(const Tally& tally) {
  const size_t cells = tally.lines[0].size();
  const std::string size = std::to_string(cells);
  const bool names_size = size_header_ == size + size || size_header_ == size + 'x' + size;
  if (names_size || (tally.is_separated && size_header_ == std::to_string(root_of(cells)) + '1')) {
    return settle_size(static_cast<int>(cells), &tally);
  }
  throw LineError(
      tally.first_line,
      fmt::format(
          "these {0} lines may be {0} puzzles of {1}x{1}, or one of {0}x{0}; say which with "
          "--box {2} or --box {3}, or with a corpus's key 'box'",
          cells, root_of(cells), box_name(*default_shape_of_cells(cells)),
          box_name(*default_shape(static_cast<int>(cells)))));
}

void Survey::settle_size(int grid_side, const Tally* tally) {
  if (evidence_) return;
  notation_.shape = stated_.shape.value_or(*default_shape(grid_side));
  evidence_.emplace(grid_side);
  if (tally == nullptr) return;
  for (const std::string& cells : tally->lines) {
    if (!is_one_stroke(cells)) evidence_->add(cells, tally->is_separated);
  }
}

bool Survey::allows(size_t grid_side) const {
  if (evidence_) return grid_side == notation_.row_cells();
  if (stated_.shape) return grid_side == static_cast<size_t>(stated_.shape->side());
  return grid_side <= max_side && default_shape(static_cast<int>(grid_side));
}

bool Survey::is_conclusive() const {
  if (evidence_) return stated_.alphabet || evidence_->is_conclusive();
  return damaged_cells_ > max_side;
}

bool Survey::is_enough() const {
  return evidence_ || damaged_cells_ > 0 || std::ranges::any_of(tallies_, [](const auto& entry) {
           const auto& [cells, tally] = entry;
           return tally.may_be_puzzles ? std::ranges::any_of(tally.lines, repeats_a_given)
                                       : tally.rows() >= cells;
         });
}

int Survey::guess_side() const {
  constexpr size_t nearer_to_10x10 = 95;
  if (stated_.shape) return stated_.shape->side();
  // A short line may well be a 9x9 grid's row or puzzle that has lost some cells.
  const auto most =
      std::ranges::max_element(tallies_, {}, [](const auto& entry) { return entry.second.rows(); });
  if (most != tallies_.end() && most->second.rows() > (most->first > side + 1 ? 0 : 1)) {
    return static_cast<int>(most->first);
  }
  const int near = root_of(damaged_cells_);
  const int lost = std::abs(near * near - static_cast<int>(damaged_cells_));
  const bool is_near = lost < near / 2 && allows(near) && damaged_cells_ > nearer_to_10x10;
  return is_near && damaged_cells_ != size_t{cell_count} * side ? near : side;  // Or pencil marks.
}

Notation Survey::conclude() {
  for (auto& [cells, tally] : tallies_) judge(tally, true);
  const int guess = guess_side();
  settle_size(guess, tallies_.contains(guess) ? &tallies_.at(guess) : nullptr);

  const int grid_side = notation_.shape.side();
  const Alphabet::Kind kind = stated_.alphabet.value_or(evidence_->likeliest_kind());
  if (!Alphabet::exists(kind, grid_side)) {
    throw LineError(1,
                    fmt::format("the symbols {} are not those of a {}x{} grid",
                                Alphabet::names[static_cast<size_t>(kind)], grid_side, grid_side));
  }
  notation_.alphabet = Alphabet(kind, grid_side, evidence_->is_lower_case());
  for (const char stroke : {'-', '_', '*'}) {
    if (evidence_->has_shown(stroke)) notation_.stroke_blank = stroke;
  }
  return notation_;
}

}  // namespace puzzlebench::sudoku

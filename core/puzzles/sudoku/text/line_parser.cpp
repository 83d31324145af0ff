#include "core/puzzles/sudoku/text/line_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/boxed_line.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {

LineParser::LineParser(Notation notation)
    : notation_(std::move(notation)), mark_(mark_of(notation_.shape)) {}

bool LineParser::take_usual_line(std::string_view line, uint64_t number, InstanceList& out) {
  if (notation_.has_row_labels || progress_lines_left_ > 0) return false;
  if (last_ == Item::rows) return take_usual_row(line, number, out);
  if (!is_among_one_line_puzzles()) return false;
  const bool is_classic = notation_.alphabet.is_classic();
  if (line.size() == notation_.grid_cells()) {
    if (last_ != Item::puzzle) return false;
    if (is_classic && is_filled(line)) return solutions_.take(line, false, out);
    if (!is_plain(line)) return false;
    solutions_.note_puzzle({add_puzzle(line, number, out), line.size()}, false);
    return true;
  }
  const auto [cells, solution] = is_classic ? find_usual_record(line) : UsualRecord{};
  if (cells == nullptr || (solution == nullptr) != (last_ == Item::puzzle)) return false;
  char* const puzzle = out.add_unwritten(cell_count, number);
  copy_puzzle(cells, puzzle);
  if (solution == nullptr) {
    solutions_.note_puzzle({puzzle, cell_count}, false);
  } else {
    out.set_stated_solution(out.size() - 1, {solution, cell_count});
  }
  return true;
}

// Digits and dots, either packed or with a space or comma after each.
bool LineParser::take_usual_row(std::string_view line, uint64_t number, InstanceList& out) {
  const size_t count = notation_.row_cells();
  const size_t step = line.size() == count ? 1 : 2;
  if (line.size() != step * (count - 1) + 1 || line == notation_.column_header) return false;
  std::array<char, max_side> cells;
  for (size_t cell = 0; cell < count; ++cell) {
    cells[cell] = line[step * cell];
    const bool is_parted = step == 1 || cell == 0 || is_one_of(" ,", line[2 * cell - 1]);
    if (!is_parted || !is_cell(cells[cell]) || !notation_.alphabet.has(cells[cell])) return false;
  }
  take_row({cells.data(), count}, number, out);
  return true;
}

Lines LineParser::take_plain_lines(std::string_view text, uint64_t number, size_t most,
                                   InstanceList& out) {
  const size_t cells = notation_.grid_cells();
  if (last_ != Item::puzzle || !is_among_one_line_puzzles() || text.size() <= cells) return {};
  const char line_end = text[cells] == '\r' ? '\r' : '\n';
  const size_t stride = cells + (line_end == '\r' ? 2 : 1);
  const auto is_ended = [=](const char* line) {
    return line[cells] == line_end && line[stride - 1] == '\n';
  };
  most = std::min(most, text.size() / stride);
  size_t count = 0;
  const char* line = text.data();
  if (notation_.alphabet.is_classic()) {
    for (; count < most && is_ended(line) && is_unfinished_puzzle(line); line += stride) {
      copy_puzzle(line, out.add_unwritten(cell_count, number + count++));
    }
  }
  if (count == 0) {
    for (; count < most && is_ended(line) && is_plain({line, cells}); line += stride) {
      add_puzzle({line, cells}, number + count++, out);
    }
  }
  if (count > 0) solutions_.note_puzzle(out[out.size() - 1].substr(0, cells), false);
  return {count, count * stride};
}

bool LineParser::is_among_one_line_puzzles() const {
  return !titles_.is_pending() && !grid_.is_under_way() && !solutions_.wants_each_puzzle() &&
         !notation_.lines_name_boxes;
}

// A full grid may be a solution, and strokes may be a rule.
bool LineParser::is_plain(std::string_view line) const {
  if (notation_.alphabet.is_classic() && is_unfinished_puzzle(line.data())) return true;
  const Blanks blanks = notation_.alphabet.blanks_in(line);
  return blanks.are_sound() && !blanks.are_none() && !is_one_stroke(line) &&
         line.find(empty_field) == std::string_view::npos;
}

void LineParser::take_line(std::string_view line, uint64_t number, InstanceList& out) {
  const std::string_view text = trimmed(line, " \t");
  if (take_saved_progress(text) || take_boxed_line(text, number, out)) return;
  if (line.empty()) return grid_.add_gap();
  if (line == notation_.column_header && !grid_.is_under_way()) return;

  const std::string_view data = without_comment(line);
  if (take_cells(data, number, out)) return;
  // The '#' may belong to a field before the puzzle.
  if (data.size() < line.size() && take_cells(line, number, out)) return;
  if (const auto value = assigned_value(data); !value.empty() && take_cells(value, number, out)) {
    return;
  }
  fields_.split(text);
  if (is_rule(fields_)) return grid_.add_gap();
  if (const auto cause = find_foreign_form(fields_)) throw LineError(number, *cause);
  titles_.take(fields_, number, grid_.is_under_way());
  grid_.expect_complete();
}

void LineParser::finish() {
  grid_.expect_complete();
  titles_.finish();
}

// In an .sdk file, the sections after the puzzle hold a player's progress.
bool LineParser::take_saved_progress(std::string_view line) {
  if (last_ == Item::rows && (line == "[State]" || line == "[PencilMarks]")) {
    grid_.expect_complete();
    progress_lines_left_ = notation_.shape.side();
    return true;
  }
  if (progress_lines_left_ > 0 && (line.starts_with('[') || is_puzzle(line))) {
    progress_lines_left_ = 0;
  }
  if (progress_lines_left_ == 0 || line.empty()) return false;
  --progress_lines_left_;
  return true;
}

bool LineParser::take_boxed_line(std::string_view line, uint64_t number, InstanceList& out) {
  const std::optional<BoxedLine> boxed = read_boxed_line(line, number);
  if (!boxed) return false;
  if (boxed->shape != notation_.shape) {
    throw LineError(number, fmt::format("this grid has boxes of {}, but this file's are {}",
                                        box_name(boxed->shape), box_name(notation_.shape)));
  }
  if (!notation_.alphabet.blanks_in(boxed->cells).are_sound()) {
    throw LineError(number, describe_cells(boxed->cells, notation_.alphabet));
  }
  fields_.split("");
  grid_.expect_complete();
  take_grid({.puzzle = boxed->cells}, Item::puzzle, number, out);
  return true;
}

// False if the text holds neither a puzzle nor a row.
bool LineParser::take_cells(std::string_view text, uint64_t number, InstanceList& out) {
  if (notation_.has_row_labels) text = without_row_label(text);
  fields_.split(text);
  std::optional<Record> record;
  if (text.size() >= notation_.grid_cells()) record = find_record(fields_, notation_, number);
  std::string cells;
  if (!record) {
    const auto is_whole = [&] {
      return (cells.size() == notation_.row_cells() || cells.size() == notation_.grid_cells()) &&
             notation_.alphabet.blanks_in(cells).bits < Blanks::stray;
    };
    cells = written_cells(fields_);
    if (!is_whole()) cells = cells_with_empty_fields(text);
    if (!is_whole()) return false;
    if (fields_.size() == 0 &&
        !(cells.size() == notation_.row_cells() && grid_.awaits_empty_row())) {
      grid_.add_empty_fields(number);
      return true;
    }
    if (fields_.size() > 0 && is_rule(fields_) && !are_strokes_blanks(cells, number)) return false;
    if (cells.size() == notation_.row_cells()) {
      take_row(cells, number, out);
      return true;
    }
    if (!notation_.alphabet.blanks_in(cells).are_sound()) {
      throw LineError(number, describe_cells(cells, notation_.alphabet));
    }
    if (is_pencil_marks(fields_)) return false;
    record = {.puzzle = cells};
  }
  grid_.expect_complete();
  if (notation_.lines_name_boxes && !mark_.empty() &&
      !notation_.alphabet.blanks_in(record->puzzle).are_none()) {
    throw LineError(number, "this grid does not name its boxes, as those above it do");
  }
  take_grid(*record, record->solution.empty() ? Item::puzzle : Item::solved_puzzle, number, out);
  return true;
}

bool LineParser::are_strokes_blanks(std::string_view cells, uint64_t number) const {
  if (!is_one_stroke(cells) || cells[0] != notation_.stroke_blank) return false;
  if (cells.size() == notation_.row_cells()) return true;
  throw LineError(
      number, "this line may be a rule or an empty grid; remove it, or write '.' for each blank");
}

void LineParser::take_row(std::string_view cells, uint64_t number, InstanceList& out) {
  if (!grid_.add_row(cells, number)) return;
  take_grid({.puzzle = grid_.cells()}, Item::rows, grid_.first_line(), out);
}

void LineParser::take_grid(const Record& record, Item item, uint64_t number, InstanceList& out) {
  const Alphabet& symbols = notation_.alphabet;
  const std::string_view line = item == Item::rows ? "" : fields_.line();
  const std::string grid = symbols.canonical(record.puzzle);
  if (record.solution.empty() && !record.count && grid.find(blank) == std::string::npos) {
    if (solutions_.take(grid, titles_.announce_solution(), out)) return titles_.note_grid(line);
    const bool is_beside_something =
        last_ == Item::solved_puzzle && line.size() > record.puzzle.size();
    if (!line.empty() && (is_beside_something || starts_with_missing_value(fields_))) {
      throw LineError(number, "this line has a solution, but its puzzle is missing");
    }
  }
  if (record.solution.empty() && !record.count)
    solutions_.check_order(grid, titles_.announce_solution(), number);
  add_puzzle(record.puzzle, number, out);
  solutions_.note_puzzle(grid, !record.solution.empty());
  if (!record.solution.empty()) {
    out.set_stated_solution(out.size() - 1, symbols.canonical(record.solution));
  }
  if (record.count) out.set_expectation(out.size() - 1, {.stated = Bounds::exactly(*record.count)});
  titles_.note_grid(line);
  last_ = item;
}

char* LineParser::add_puzzle(std::string_view cells, uint64_t number, InstanceList& out) const {
  char* const puzzle = out.add_unwritten(cells.size() + mark_.size(), number);
  notation_.alphabet.write_canonical(cells, puzzle);
  std::ranges::copy(mark_, puzzle + cells.size());
  return puzzle;
}

}  // namespace puzzlebench::sudoku

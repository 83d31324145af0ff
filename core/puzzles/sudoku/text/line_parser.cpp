#include "core/puzzles/sudoku/text/line_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/boxed_line.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

[[noreturn]] void refuse_lone_solution(uint64_t line) {
  throw LineError(line, "this line has a solution, but its puzzle is missing");
}

}  // namespace

LineParser::LineParser(Notation notation)
    : notation_(std::move(notation)), mark_(mark_of(notation_.shape)) {}

void LineParser::learn_form(std::string_view line, bool is_json, const InstanceList& out) {
  const std::string_view solution = out.stated_solution(out.size() - 1);
  const bool is_plain =
      last_ == Item::solved_puzzle || (last_ == Item::puzzle && solutions_.has_seen_order());
  if (!is_plain || grid_.is_under_way() || titles_.is_pending() || notation_.has_row_labels) return;
  form_.learn(line, is_json, cells_in(out[out.size() - 1]), solution, notation_.alphabet);
}

Lines LineParser::take_plain_lines(std::string_view text, uint64_t number, size_t most,
                                   InstanceList& out) {
  assert(knows_form());
  const char* const end = text.data() + (text.rfind('\n') + 1);
  const size_t end_size = out.size() + most;
  size_t count = take_bare_lines(text, number, most, out);
  const char* line = text.data() + count * bare_line_bytes;
  for (; line < end && out.size() < end_size; ++count) {
    const char* start = line;
    while (*start == ' ' || *start == '\r') ++start;
    if (*start == '\n') {
      line = start + 1;
      continue;
    }
    const LineForm::Match grids = form_.match({start, end});
    if (grids.next_line == nullptr || !take_plain_grids(grids, number + count, out)) break;
    line = grids.next_line;
  }
  note_last_puzzle(out);
  return {count, static_cast<size_t>(line - text.data())};
}

size_t LineParser::take_bare_lines(std::string_view text, uint64_t number, size_t most,
                                   InstanceList& out) {
  if (!form_.is_puzzle_alone() || !notation_.alphabet.is_classic() || !mark_.empty()) return 0;
  most = std::min(most, text.size() / bare_line_bytes);
  const size_t count = copy_bare_lines_(text.data(), most, out.room_for(most * cell_count));
  for (size_t i = 0; i < count; ++i) out.add_unwritten(cell_count, number + i);
  if (count > 0) is_last_noted_ = false;
  return count;
}

// Takes a puzzle with blanks, its solution, or both. Strokes may be a rule.
inline bool LineParser::take_plain_grids(LineForm::Match grids, uint64_t number,
                                         InstanceList& out) {
  const Alphabet& symbols = notation_.alphabet;
  const std::string_view cells(grids.puzzle, notation_.grid_cells());
  if (!symbols.is_classic() || !is_unfinished_puzzle(cells.data())) {
    const Blanks blanks = symbols.blanks_in(cells);
    if (blanks.are_none()) {
      note_last_puzzle(out);
      return grids.solution == nullptr &&
             solutions_.take({symbols.canonical_full(cells, canonical_)}, out);
    }
    if (!blanks.are_signs() || is_one_stroke(cells)) {
      return false;
    }
  }
  add_puzzle(cells, number, out);
  if (grids.solution != nullptr) {
    const std::string_view solution =
        symbols.canonical_full({grids.solution, cells.size()}, canonical_);
    // In JSON, a full grid that does not solve the puzzle may be another.
    if (solution.empty() ||
        (form_.is_json() && !solutions_.solves(solution, cells_in(out[out.size() - 1])))) {
      out.keep_first(out.size() - 1);
      return false;
    }
    out.set_stated_solution(out.size() - 1, solution);
  }
  is_last_noted_ = false;
  return true;
}

void LineParser::note_last_puzzle(const InstanceList& out) {
  if (std::exchange(is_last_noted_, true)) return;
  solutions_.note_puzzle(cells_in(out[out.size() - 1]), out.stated_solution(out.size() - 1));
}

void LineParser::take_line(std::string_view line, uint64_t number, InstanceList& out) {
  forget_form();
  const std::string_view text = trimmed(line, " \t");
  if (take_saved_progress(text) || take_boxed_line(text, number, out)) return;
  if (line.empty()) return grid_.add_gap();
  if (line == notation_.column_header && !grid_.is_under_way()) return;
  for (const std::string_view part : parts_with_cells(line)) {
    if (!part.empty() && take_cells(part, number, out)) return;
  }
  fields_.split(text);
  if (is_rule(fields_)) return grid_.add_gap();
  if (const auto cause = find_foreign_form(fields_)) throw LineError(number, *cause);
  titles_.take(fields_, number, grid_.is_under_way());
  grid_.expect_complete();
}

bool LineParser::take_plain_row(std::string_view line, uint64_t number, InstanceList& out) {
  if (last_ != Item::rows || notation_.has_row_labels || progress_lines_left_ > 0) return false;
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
  const Alphabet& symbols = notation_.alphabet;
  if (notation_.has_row_labels) text = without_row_label(text);
  fields_.split(text);
  if (const auto record = find_record(fields_, notation_, number)) {
    return take_record(*record, number, out);
  }
  std::string cells = written_cells(fields_);
  if (const auto record = split_record(cells, notation_)) return take_record(*record, number, out);
  const auto is_whole = [&] {
    return (cells.size() == notation_.row_cells() || cells.size() == notation_.grid_cells()) &&
           symbols.blanks_in(cells).bits < Blanks::stray;
  };
  if (!is_whole()) cells = cells_with_empty_fields(text);
  if (!is_whole()) return false;

  const bool is_row = cells.size() == notation_.row_cells();
  if (fields_.size() == 0 && !(is_row && grid_.awaits_empty_row())) {
    grid_.add_empty_fields(number);
    return true;
  }
  if (fields_.size() > 0 && is_rule(fields_) && !are_strokes_blanks(cells, number)) return false;
  if (is_row) {
    take_row(cells, number, out);
    return true;
  }
  if (!symbols.blanks_in(cells).are_sound())
    throw LineError(number, describe_cells(cells, symbols));
  return !is_pencil_marks(fields_) && take_record({.puzzle = cells}, number, out);
}

bool LineParser::take_record(const Record& record, uint64_t number, InstanceList& out) {
  grid_.expect_complete();
  if (notation_.lines_name_boxes && !mark_.empty() &&
      !notation_.alphabet.blanks_in(record.puzzle).are_none()) {
    throw LineError(number, "this grid does not name its boxes, as those above it do");
  }
  take_grid(record, record.solution.empty() ? Item::puzzle : Item::solved_puzzle, number, out);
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
  const std::string_view line = item == Item::rows ? "" : fields_.line();
  canonical_.resize(record.puzzle.size());
  notation_.alphabet.write_canonical(record.puzzle, canonical_.data());
  const SolutionsBelow::Grid grid{canonical_, number, item == Item::rows,
                                  titles_.announce_solution()};
  const bool is_alone = record.solution.empty() && !record.count;
  titles_.note_grid(line);
  if (is_alone && canonical_.find(blank) == std::string::npos) {
    if (solutions_.take(grid, out)) return;
    if (line.size() > record.puzzle.size()) item = Item::labelled_full_grid;
    if (!line.empty() && starts_with_missing_value(fields_)) refuse_lone_solution(number);
  }
  // Next to a record that has both, such a grid is what is left of another.
  if (item == Item::labelled_full_grid && last_ == Item::solved_puzzle)
    refuse_lone_solution(number);
  if (item == Item::solved_puzzle && last_ == Item::labelled_full_grid)
    refuse_lone_solution(last_grid_line_);
  if (is_alone) solutions_.check_order(grid);
  add_puzzle(record.puzzle, number, out);
  if (!record.solution.empty()) {
    out.set_stated_solution(out.size() - 1, notation_.alphabet.canonical(record.solution));
  }
  if (record.count) out.set_expectation(out.size() - 1, {.stated = Bounds::exactly(*record.count)});
  solutions_.note_puzzle(canonical_, out.stated_solution(out.size() - 1));
  last_ = item;
  last_grid_line_ = number;
}

inline void LineParser::add_puzzle(std::string_view cells, uint64_t number,
                                   InstanceList& out) const {
  char* const puzzle = out.add_unwritten(cells.size() + mark_.size(), number);
  notation_.alphabet.write_canonical(cells, puzzle);
  std::ranges::copy(mark_, puzzle + cells.size());
}

}  // namespace puzzlebench::sudoku

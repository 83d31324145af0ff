#include "core/puzzles/sudoku/text/record.hpp"

#include <algorithm>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

// The count of PUZZLE:COUNT or PUZZLE:COUNT:SOLUTION. No other number on a line is one.
std::optional<uint64_t> find_count(const Fields& fields, const Record& record,
                                   const Alphabet& symbols) {
  const size_t expected_fields = record.solution.empty() ? 2 : 3;
  if (fields.size() != expected_fields || fields[0].data() != record.puzzle.data()) return {};
  for (size_t field = 1; field < fields.size(); ++field) {
    const std::string_view between(fields[field - 1].end(), fields[field].begin());
    if (between.find(':') == std::string_view::npos) return {};
  }
  const std::optional<uint64_t> count = parse_whole(fields[1]);
  // PUZZLE:17 may as well give the number of clues. Passing over a true count loses only a check.
  const uint64_t clues =
      std::ranges::count_if(record.puzzle, [&](char cell) { return !symbols.is_blank(cell); });
  return count == clues && clues > 1 ? std::nullopt : count;
}

}  // namespace

std::optional<Record> find_record(const Fields& fields, const Notation& notation,
                                  uint64_t line_number) {
  if (fields.symbol_count() < notation.grid_cells()) return std::nullopt;
  const Alphabet& symbols = notation.alphabet;
  const auto is_full = [&](std::string_view grid) { return symbols.blanks_in(grid).are_none(); };
  Record record;
  bool damaged = false;
  for (const std::string_view field : fields) {
    if (field.size() != notation.grid_cells() || !symbols.blanks_in(field).are_sound() ||
        is_one_stroke(field)) {
      damaged |= is_damaged_puzzle(field, symbols);
    } else if (record.puzzle.empty()) {
      record.puzzle = field;
    } else if (record.solution.empty() && is_full(field)) {
      record.solution = field;
    } else if (record.solution.empty() && is_full(record.puzzle)) {
      record.solution = std::exchange(record.puzzle, field);
    } else {
      throw LineError(line_number,
                      "this line has a second puzzle, or a solution with blanks; expected one "
                      "puzzle and at most one solution");
    }
  }
  if (record.puzzle.empty()) return std::nullopt;
  if (damaged || has_rounded_puzzle(fields.line())) {
    throw LineError(line_number,
                    find_foreign_form(fields).value_or("in the field beside the grid, " +
                                                       describe_damage(fields, symbols)));
  }
  record.count = find_count(fields, record, symbols);
  return record;
}

std::optional<Record> split_record(std::string_view cells, const Notation& notation) {
  const size_t half = notation.grid_cells();
  if (cells.size() != 2 * half) return std::nullopt;
  const Record record{cells.substr(0, half), cells.substr(half)};
  const Blanks blanks = notation.alphabet.blanks_in(record.puzzle);
  const bool is_full = notation.alphabet.blanks_in(record.solution).are_none();
  return blanks.are_sound() && !blanks.are_none() && is_full ? std::optional(record) : std::nullopt;
}

}  // namespace puzzlebench::sudoku

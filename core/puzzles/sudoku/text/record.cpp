#include "core/puzzles/sudoku/text/record.hpp"

#include <algorithm>
#include <array>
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

bool is_delimiter(char c) { return c == ',' || c == ' ' || c == ';' || c == '\t'; }

// Too short to be a damaged puzzle, and with no sign of a comment, a count or a rounded number.
bool is_harmless(std::string_view text) {
  static constexpr auto plain = [] {
    std::array<bool, 256> table{};
    for (const std::string_view some : {alphabet, std::string_view("0z._-, ;\t")}) {
      for (const char c : some) table[c] = true;
    }
    return table;
  }();
  return text.size() <= cell_count / 2 &&
         std::ranges::all_of(text, [](uint8_t c) { return plain[c]; });
}

}  // namespace

UsualRecord find_usual_record(std::string_view line) {
  if (line.size() == 2 * cell_count + 1 && line[cell_count] == ',') {  // The most usual of all.
    const char* const solution = &line[cell_count + 1];
    if (!is_unfinished_puzzle(line.data()) || !is_filled({solution, cell_count})) return {};
    return {line.data(), solution};
  }
  const auto is_field = [&](size_t at) {
    const size_t end = at + cell_count;
    return end == line.size() || (end < line.size() && is_delimiter(line[end]));
  };
  size_t start = 0;
  while (!is_field(start) || !is_unfinished_puzzle(&line[start])) {
    while (start < line.size() && !is_delimiter(line[start])) ++start;
    if (++start > cell_count / 2) return {};
  }
  UsualRecord record{&line[start]};
  size_t end = start + cell_count;
  if (is_field(end + 1) && is_filled(line.substr(end + 1, cell_count))) {
    record.solution = &line[end + 1];
    end += 1 + cell_count;
  }
  return is_harmless(line.substr(0, start)) && is_harmless(line.substr(end)) ? record
                                                                             : UsualRecord{};
}

std::optional<Record> find_record(const Fields& fields, const Notation& notation,
                                  uint64_t line_number) {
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

}  // namespace puzzlebench::sudoku

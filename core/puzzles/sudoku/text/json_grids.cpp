#include "core/puzzles/sudoku/text/json_grids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr size_t max_json_depth = 64;
constexpr size_t max_array_bytes = size_t{64} << 10;

bool names_puzzle(std::string_view key) {
  constexpr std::array<std::string_view, 8> keys{"puzzle", "quiz",  "quizzes", "question",
                                                 "grid",   "board", "givens",  "sudoku"};
  return std::ranges::count(keys, key) > 0;
}

bool is_any_blank(char cell) { return is_blank_sign(cell) || is_one_of("0xX", cell); }

// Whether it is meant as a grid of any size, though it may be damaged. IDs, hashes and prose are
// not.
bool looks_like_grid(std::string_view cells) {
  constexpr size_t longest_id = 40;
  if (is_puzzle(cells)) return true;
  if (cells.size() < size_t{min_side} * min_side) return false;
  const size_t blanks = std::ranges::count_if(cells, is_any_blank);
  const size_t numbers = std::ranges::count_if(cells, [](char c) {
    return is_given(c) || (c >= code_of_number(10) && c <= code_of_number(max_side));
  });
  const std::optional<Shape> shape = default_shape_of_cells(cells.size());
  if (cells.size() > longest_id && 10 * (blanks + numbers) >= 9 * cells.size()) return true;
  if (!shape) return cells.size() > cell_count && 4 * blanks > cells.size();
  AlphabetEvidence evidence(shape->side());
  evidence.add(cells, false);
  return evidence.fits_any() || (cells.size() > cell_count && 4 * blanks > cells.size());
}

// No blank comes twice in a row of a full grid, though '0' and 'x' may be among its symbols.
bool looks_full(std::string_view cells) {
  if (is_puzzle(cells)) return is_filled(cells);
  const size_t doubtful = std::ranges::count_if(cells, is_any_blank);
  return std::ranges::none_of(cells, is_blank_sign) &&
         (doubtful == 0 || (cells.size() > cell_count && doubtful * doubtful <= 4 * cells.size()));
}

std::string cells_of_string(std::string_view text) {
  if (is_puzzle(text)) return std::string(text);
  std::string spaced(text);
  std::ranges::replace(spaced, '\n', ' ');
  std::erase_if(spaced, [](char c) { return static_cast<uint8_t>(c) >= 0x80; });
  Fields fields;
  fields.split(spaced);
  const std::string cells = written_cells(fields);
  return cells.empty() ? fields.joined() : cells;
}

[[noreturn]] void refuse_value(uint64_t line, std::string_view text) {
  throw LineError(line, fmt::format("expected a puzzle, as in the rest of this JSON, but found {}",
                                    quote(text)));
}

}  // namespace

void JsonGrids::Value::append(const Value& more, char between) {
  if (line == 0) {
    line = more.line;
  } else {
    text += between;
  }
  text += more.text;
  cells += more.cells;
}

void JsonGrids::take(const std::vector<JsonToken>& tokens, uint64_t line, const LineSink& sink) {
  using enum JsonToken::Kind;
  line_ = line;
  sink_ = &sink;
  for (const JsonToken& token : tokens) {
    if (token.kind != end && !open_.empty()) open_.back().is_empty = false;
    if (token.kind == array || token.kind == object) {
      open(token.kind == array);
    } else if (token.kind == end) {
      close();
    } else if (token.kind == key) {
      open_.back().key = token.text;
    } else {
      take_scalar(token);
    }
  }
}

void JsonGrids::open(bool is_array) {
  if (open_.size() == max_json_depth) throw LineError(line_, "this JSON is nested too deeply");
  has_met_object_ |= !is_array;
  open_.push_back(
      {.is_array = is_array,
       .is_within_object = !is_array || (!open_.empty() && open_.back().is_within_object),

       .holds_solutions =
           !open_.empty() && (open_.back().holds_solutions || names_solution(open_.back().key)),
       .key = is_array && !open_.empty() ? open_.back().key : ""});
}

void JsonGrids::close() {
  Container closed = std::move(open_.back());
  open_.pop_back();
  if (closed.puzzles > 0 && !open_.empty() && !open_.back().is_array) ++open_.back().puzzles;
  if (closed.is_array) return close_array(std::move(closed));
  if (closed.early_solution.line == 0) return;
  if (closed.puzzles == 0 && closed.is_early_one_named && !puzzle_key_.empty()) {
    throw LineError(closed.early_solution.line, "this has a solution, but its puzzle is missing");
  }
  hand_on(closed.early_solution, closed.is_early_one_named);
}

void JsonGrids::close_array(Container array) {
  Value value = array.rows.line != 0 ? std::move(array.rows) : std::move(array.scalars);
  if (array.is_empty) take_value({"[]", "", line_});
  if (value.line == 0) return;
  if (array.puzzles > 1) refuse_value(value.line, value.text);
  if (array.puzzles == 1) return;  // The rest of a record.
  Container* const parent = open_.empty() ? nullptr : &open_.back();
  const bool is_row = value.text.find('\n') == std::string::npos && value.cells.size() <= max_side;
  if (parent != nullptr && parent->is_array && is_row) {
    if (array.is_within_object) {
      parent->rows.append(value, '\n');
      if (parent->rows.text.size() > max_array_bytes) take_value(std::exchange(parent->rows, {}));
    } else if (value.cells.size() < min_side) {
      parent->scalars.append(value, ',');  // A row in groups.
    } else {
      hand_on(value);
    }
  } else if (!take_value(value) && !array.is_within_object) {
    hand_on(value);
  }
}

void JsonGrids::take_scalar(const JsonToken& token) {
  const bool is_missing = token.text.empty() || token.text == "null";
  const char cell = is_missing ? blank : cell_of(token.text);
  const bool is_text = cell == not_a_cell && (token.kind == JsonToken::Kind::string ||
                                              std::ranges::all_of(token.text, is_digit));
  const Value value{is_missing ? std::string(1, blank) : token.text,
                    is_text ? cells_of_string(token.text) : std::string(1, cell), line_};
  Container& parent = open_.back();
  if (!parent.is_array) {
    if (is_missing && names_puzzle(parent.key)) refuse_value(line_, token.text);
    take_value(value);
  } else if (!is_text || !take_value(value)) {
    Value& gathered = is_text && value.cells.size() >= min_side ? parent.rows : parent.scalars;
    if (gathered.text.size() <= max_array_bytes)
      gathered.append(value, &gathered == &parent.rows ? '\n' : ',');
  }
}

// False if it is no grid.
bool JsonGrids::take_value(const Value& value) {
  Container top;
  Container& parent = open_.empty() ? top : open_.back();
  if (!looks_like_grid(value.cells)) {
    if (parent.is_array || parent.key.empty()) return false;
    const bool is_near = names_puzzle(parent.key) && value.cells.size() > side &&
                         std::ranges::all_of(value.cells, is_cell);
    if (parent.key == puzzle_key_ || is_near) refuse_value(value.line, value.text);
    return false;
  }
  const bool is_member = !parent.is_array && !open_.empty();
  const bool is_named = parent.holds_solutions || names_solution(parent.key);
  if (!looks_full(value.cells)) {
    if (is_member && !parent.puzzle_key.empty() &&
        (names_puzzle(parent.key) || names_puzzle(parent.puzzle_key))) {
      throw LineError(value.line,
                      fmt::format("both {} and {} hold a grid with blanks; expected one "
                                  "puzzle and at most one solution",
                                  quote(parent.puzzle_key), quote(parent.key)));
    }
    if (is_member) puzzle_key_ = parent.puzzle_key = parent.key;
    ++parent.puzzles;
  } else if (is_member && !parent.holds_solutions && parent.puzzles == 0 &&
             parent.key != puzzle_key_ && !names_puzzle(parent.key)) {
    if (parent.early_solution.line != 0) hand_on(parent.early_solution, parent.is_early_one_named);
    parent.early_solution = value;
    parent.is_early_one_named = is_named;
    return true;
  }
  hand_on(value, is_named);
  if (parent.early_solution.line != 0)
    hand_on(std::exchange(parent.early_solution, {}), parent.is_early_one_named);
  return true;
}

void JsonGrids::hand_on(const Value& value, bool is_solution) const {
  if (is_solution) (*sink_)("Solution", value.line);
  std::string_view rest = value.text;
  const bool has_rows = rest.find('\n') != std::string_view::npos;
  for (size_t end = 0; !rest.empty(); rest.remove_prefix(std::min(end + 1, rest.size()))) {
    end = std::min(rest.find('\n'), rest.size());
    (*sink_)(trimmed(rest.substr(0, end), " \r"), value.line);
  }
  if (has_rows) (*sink_)("", value.line);
}

}  // namespace puzzlebench::sudoku

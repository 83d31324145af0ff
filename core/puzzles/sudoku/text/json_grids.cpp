#include "core/puzzles/sudoku/text/json_grids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr size_t longest_id = 40;
constexpr size_t max_json_depth = 64;
constexpr size_t max_array_bytes = size_t{64} << 10;

bool names_puzzle(std::string_view key) {
  constexpr std::array<std::string_view, 8> keys{"puzzle", "quiz",  "quizzes", "question",
                                                 "grid",   "board", "givens",  "sudoku"};
  return std::ranges::count(keys, key) > 0;
}

// A short ID or a time may look like a small grid, and a mask of the givens like any.
bool is_other_thing(std::string_view key, std::string_view text) {
  const bool is_id = key == "id" || key == "uuid" || key.ends_with("_id");
  return (is_id && text.size() <= longest_id) || key.ends_with("mask") || is_timestamp(text);
}

bool is_any_blank(char cell) { return is_blank_sign(cell) || is_one_of("0xX", cell); }

// Whether it is meant as a grid of any size, though it may be damaged. IDs, hashes and prose are
// not.
bool looks_like_grid(std::string_view cells) {
  if (is_puzzle(cells)) return true;
  if (cells.size() < size_t{min_side} * min_side) return false;
  const size_t blanks = std::ranges::count_if(cells, is_any_blank);
  const size_t numbers = std::ranges::count_if(cells, [](char c) {
    return is_given(c) || (c >= code_of_number(10) && c <= code_of_number(max_side));
  });
  return (cells.size() > longest_id && 10 * (blanks + numbers) >= 9 * cells.size()) ||
         (cells.size() > cell_count && 4 * blanks > cells.size()) || are_whole_grid(cells);
}

// For a value whose key promises a puzzle, but which may as well be its date or a question in
// words.
bool may_be_damaged_grid(std::string_view cells) {
  if (cells.size() < size_t{min_side} * min_side - 1) {
    return cells.size() > side && std::ranges::all_of(cells, is_cell);
  }
  return std::ranges::count_if(cells, [](char c) { return c >= 'a' && c <= 'w'; }) < 2;
}

// No blank comes twice in a row of a full grid, though '0' and 'x' may be among its symbols.
bool looks_full(std::string_view cells) {
  if (is_puzzle(cells)) return is_filled(cells);
  const size_t doubtful = std::ranges::count_if(cells, is_any_blank);
  return std::ranges::none_of(cells, is_blank_sign) &&
         (doubtful == 0 || (cells.size() > cell_count && doubtful * doubtful <= 4 * cells.size()));
}

std::string cells_of_string(std::string_view text) {
  std::string spaced;
  for_each_line(text, [&](std::string_view line) {
    if (line.find("-+") == line.npos) spaced.append(line).push_back(' ');  // It is no rule.
  });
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

void JsonGrids::take(std::span<const JsonToken> tokens, uint64_t line, const Sink& sink) {
  using enum JsonToken::Kind;
  line_ = line;
  sink_ = &sink;
  for (const JsonToken& token : tokens) {
    if (token.kind != end) open_.back().is_empty = false;
    if (token.kind == array || token.kind == object) {
      open(token.kind == array);
    } else if (token.kind == end) {
      close();
    } else if (token.kind == key) {
      if (open_.back().key.empty()) open_.back().first_key = token.text;
      open_.back().key = token.text;
    } else {
      take_scalar(token);
    }
  }
}

bool JsonGrids::holds_cells() const {
  return std::ranges::any_of(open_, [](const Container& container) {
    return container.scalars.line != 0 || container.rows.line != 0;
  });
}

void JsonGrids::open(bool is_array) {
  if (open_.size() > max_json_depth) throw LineError(line_, "this JSON is nested too deeply");
  has_met_object_ |= !is_array;
  const Container& parent = open_.back();
  open_.push_back({.is_array = is_array,
                   .is_within_object = !is_array || parent.is_within_object,
                   .holds_solutions = parent.holds_solutions || names_solution(parent.key),
                   .key = is_array ? parent.key : ""});
}

void JsonGrids::close() {
  Container closed = std::move(open_.back());
  open_.pop_back();
  if (closed.puzzles > 0 && !open_.back().is_array) ++open_.back().puzzles;
  if (closed.is_array) return close_array(closed);
  // Beside a record's one puzzle, it is rather that puzzle's name.
  if (closed.piece.line != 0 && closed.puzzles != 1)
    refuse_value(closed.piece.line, closed.piece.text);
  std::pair record(open_.size(), std::move(closed.first_key));
  if (closed.puzzles > 0) {
    last_record_ = std::move(record);
  } else if (record == last_record_ && closed.full_grid.line == 0 && !closed.holds_solutions) {
    throw LineError(line_, "this record is like those above it, but its puzzle is missing");
  }
  if (closed.full_grid.line == 0) return;
  if (closed.puzzles == 0 && closed.full_grid.is_solution && !puzzle_key_.empty()) {
    throw LineError(closed.full_grid.line, "this has a solution, but its puzzle is missing");
  }
  (*sink_)(closed.full_grid);
}

void JsonGrids::close_array(Container& array) {
  if (Value nothing{"[]", "", line_}; array.is_empty) take_value(nothing);
  Value& value = array.rows.line != 0 ? array.rows : array.scalars;
  if (value.line == 0) return;
  if (array.puzzles > 1) refuse_value(value.line, value.text);
  if (array.puzzles == 1) return;  // The rest of a record.
  Container& parent = open_.back();
  const bool is_row = open_.size() > 1 && parent.is_array && value.cells.size() <= max_side &&
                      value.text.find('\n') == std::string::npos;
  if (is_row && array.is_within_object) {
    parent.rows.append(value, '\n');
    if (parent.rows.text.size() <= max_array_bytes) return;
    take_value(parent.rows);
    parent.rows = {};
  } else if (is_row && value.cells.size() < min_side) {
    parent.scalars.append(value, ',');  // A row in groups.
  } else if (is_row || (!take_value(value) && !array.is_within_object)) {
    (*sink_)(value);
  }
}

void JsonGrids::take_scalar(const JsonToken& token) {
  const bool is_missing = token.text.empty() || token.text == "null";
  const char cell = is_missing ? blank : cell_of(token.text);
  const bool is_text = cell == not_a_cell && (token.kind == JsonToken::Kind::string ||
                                              std::ranges::all_of(token.text, is_digit));
  Value& value = scalar_;
  value.line = line_;
  value.text = is_missing ? std::string_view(&blank, 1) : token.text;
  value.cells = is_text ? token.text : std::string_view(&cell, 1);
  if (is_text && !is_puzzle(token.text)) value.cells = cells_of_string(token.text);
  Container& parent = open_.back();
  if (!parent.is_array) {
    if (is_missing && names_puzzle(parent.key)) refuse_value(line_, token.text);
    take_value(value);
  } else if (!is_text || !take_value(value)) {
    const bool is_row = is_text && value.cells.size() >= min_side;
    Value& gathered = is_row ? parent.rows : parent.scalars;
    if (gathered.text.size() <= max_array_bytes) gathered.append(value, is_row ? '\n' : ',');
  }
}

// False if it is no grid.
bool JsonGrids::take_value(Value& value) {
  Container& parent = open_.back();
  if (is_other_thing(parent.key, value.text)) return false;
  if (!looks_like_grid(value.cells)) {
    if (parent.is_array || parent.key.empty()) return false;
    const bool is_near = names_puzzle(parent.key) && may_be_damaged_grid(value.cells);
    if (parent.key == puzzle_key_ || is_near) refuse_value(value.line, value.text);
    if (value.text == value.cells && is_piece_of_puzzle(value.cells)) parent.piece = value;
    return false;
  }
  value.is_solution = parent.holds_solutions || names_solution(parent.key);
  const bool is_full = looks_full(value.cells);
  if (parent.is_array) {
    if (!is_full && open_.size() > 1) ++parent.puzzles;
    (*sink_)(value);
  } else {
    take_member(value, is_full);
  }
  return true;
}

// The members of an object come in any order.
void JsonGrids::take_member(const Value& grid, bool is_full) {
  Container& object = open_.back();
  Value& waiting = object.full_grid;
  if (is_full && waiting.line == 0 && object.puzzles == 0 && !object.holds_solutions) {
    waiting = grid;
    return;
  }
  if (!is_full) {
    if (!object.puzzle_key.empty() &&
        (names_puzzle(object.key) || names_puzzle(object.puzzle_key))) {
      throw LineError(grid.line, fmt::format("both {} and {} hold a grid with blanks; expected one "
                                             "puzzle and at most one solution",
                                             quote(object.puzzle_key), quote(object.key)));
    }
    puzzle_key_ = object.puzzle_key = object.key;
  }
  if (!is_full || waiting.line != 0) ++object.puzzles;
  if (is_full && waiting.line != 0 && !waiting.is_solution) (*sink_)(std::exchange(waiting, {}));
  (*sink_)(grid);
  if (waiting.line != 0) (*sink_)(std::exchange(waiting, {}));
}

}  // namespace puzzlebench::sudoku

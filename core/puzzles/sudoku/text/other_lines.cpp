#include "core/puzzles/sudoku/text/other_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/base/characters.hpp"
#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/cells.hpp"

namespace puzzlebench::sudoku {
namespace {

template <class Items, class Test>
bool all(const Items& items, Test test) {
  return std::all_of(items.begin(), items.end(), test);
}

template <class Test>
size_t count(std::string_view text, Test test) {
  return std::count_if(text.begin(), text.end(), test);
}

bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }

// 'x' is left out, as some people write it for a blank.
bool is_letter(char c) {
  const char lower = static_cast<char>(c | ' ');
  return lower >= 'a' && lower <= 'z' && lower != 'x';
}

// Text outside ASCII is taken for a word unless it is mixed with cells, as in "53··7····".
bool is_word(std::string_view field) {
  if (!all(field, is_ascii) && count(field, is_cell) == 0) return field.size() > 3;
  return field.size() > 1 && 3 * count(field, is_letter) > field.size();
}

bool is_16x16(const Fields& fields) {
  constexpr size_t row = 16;
  const auto is_short = [](std::string_view field) {
    return field.size() == 1 || (field.size() == 2 && all(field, is_digit));
  };
  if ((fields.size() == row || fields.size() == row * row) && all(fields, is_short)) return true;
  const auto is_symbol = [](char c) { return is_cell(c) || is_letter(c); };
  for (const std::string_view field : fields) {
    if (field.size() == row * row && all(field, is_symbol)) return true;
  }
  const std::string symbols = fields.joined();
  const bool spelled_as_a_row =
      symbols.find_first_not_of(".0123456789ABCDEFGabcdefg") == std::string::npos ||
      std::count(symbols.begin(), symbols.end(), blank) > 3;
  return (symbols.size() == row || symbols.size() == row * row) && fields.evenly_grouped() &&
         all(symbols, is_symbol) && spelled_as_a_row;
}

// Nine places for each cell, where each digit has its own: "1.3.....9".
bool is_marks_by_place(std::string_view field) {
  for (size_t at = 0; at < field.size(); ++at) {
    if (field[at] != blank && field[at] != '0' && field[at] != static_cast<char>('1' + at % side)) {
      return false;
    }
  }
  return field.size() % side == 0 && count(field, is_given) >= field.size() / side;
}

// A cell's digits in rising order: "139".
bool is_marks_listed(std::string_view field) {
  return all(field, is_given) &&
         std::adjacent_find(field.begin(), field.end(), std::greater_equal()) == field.end();
}

bool is_pencil_marks(const Fields& fields) {
  for (const std::string_view field : fields) {
    if (field.size() == size_t{cell_count} * side && all(field, is_cell)) return true;
  }
  const bool field_per_cell = fields.size() == side || fields.size() == cell_count;
  return field_per_cell && fields.symbol_count() > fields.size() &&
         (all(fields, is_marks_listed) || all(fields, is_marks_by_place));
}

}  // namespace

bool is_rule(const Fields& fields) {
  return all(fields, [](std::string_view field) {
    // Some frames have dots for corners: ".-------.-------."
    const auto is_stroke = [](char c) {
      return std::string_view("-=+*_~").find(c) != std::string::npos;
    };
    const size_t strokes = count(field, is_stroke);
    const size_t corners = std::count(field.begin(), field.end(), '.');
    return strokes + corners == field.size() && strokes > corners;
  });
}

bool is_label(const Fields& fields) {
  constexpr size_t max_count_digits = 7;  // Eight could be a row that lacks a cell.
  std::string shape = fields.joined();
  if (shape.empty()) return false;
  const bool leading_zero = shape.front() == '0';
  std::replace_if(shape.begin(), shape.end(), is_digit, '#');
  if (shape == "####-##-##" || shape == "##.##.####") return true;
  if (shape == "########") return std::count(fields.line().begin(), fields.line().end(), '/') == 2;
  if (shape == "#." || shape == "##." || shape == "###." || shape == "#x#") return !leading_zero;
  return fields.size() == 1 && all(fields[0], is_digit) &&
         shape.size() <= (leading_zero ? 3 : max_count_digits);
}

bool is_title(const Fields& fields) {
  constexpr size_t max_word = 70;  // A longer one may be a puzzle in other symbols.
  constexpr size_t max_loose_cells = 30;
  size_t words = 0;
  size_t loose_cells = 0;
  size_t lone_cells = 0;
  for (const std::string_view field : fields) {
    const size_t cells = count(field, is_cell);
    if (cells > 0 && field.size() > max_word) return false;
    if (cells == side && field.size() == side) return false;
    if (is_word(field)) {
      ++words;
    } else {
      loose_cells += cells;
      lone_cells += field.size() == 1 ? cells : 0;
    }
  }
  if (words > 0) return loose_cells < max_loose_cells && lone_cells <= side / 2;
  return loose_cells == 0 && count(fields.line(), is_letter) > 0;
}

bool is_damaged_puzzle(std::string_view field) {
  constexpr size_t longest_other_field = 40;  // A SHA-1 in hexadecimal.
  return field.size() > longest_other_field && 10 * count(field, is_cell) >= 9 * field.size();
}

bool has_rounded_puzzle(std::string_view text) {
  for (size_t at = text.find('+'); at != std::string_view::npos; at = text.find('+', at + 1)) {
    if (at < 2 || at + 2 >= text.size()) continue;
    const bool exponent = (text[at - 1] == 'E' || text[at - 1] == 'e') && is_digit(text[at - 2]);
    // A puzzle's exponent is 80 less its leading blanks; a true figure's is far lower.
    const std::string_view power = text.substr(text[at + 1] == '0' ? at + 2 : at + 1, 2);
    if (exponent && power.size() == 2 && all(power, is_digit) && power >= "20") return true;
  }
  return false;
}

std::optional<std::string> find_foreign_form(const Fields& fields) {
  if (has_rounded_puzzle(fields.line())) {
    return fmt::format(
        "a spreadsheet has rounded a grid to a number in {}; import that column as text and save "
        "it again",
        quote(fields.line()));
  }
  if (is_pencil_marks(fields)) {
    return "this lists pencil marks, which are not supported; give one digit or '.' for each cell";
  }
  if (is_16x16(fields)) return "this is a 16x16 Sudoku, or a 4x4 one; only 9x9 is supported";
  return std::nullopt;
}

std::string describe_damage(const Fields& fields) {
  // Among other fields, the longest is the one that was meant as the puzzle.
  std::string cells;
  for (const std::string_view field : fields) {
    if (field.size() > std::max<size_t>(cells.size(), cell_count / 2) && !is_puzzle(field)) {
      cells = field;
    }
  }
  if (cells.empty() || fields.symbol_count() == cell_count) cells = fields.joined();

  const size_t stray = std::find_if_not(cells.begin(), cells.end(), is_cell) - cells.begin();
  if (stray < cells.size()) {
    return fmt::format("cell {} is {}; expected a digit from 1 to 9, or '.' or '0' for a blank",
                       stray + 1, quote(character_at(cells, stray)));
  }
  if (cells.size() == side || cells.size() == cell_count) {
    return fmt::format(
        "the cells of {} are in groups of unequal size, so one may be something else",
        quote(fields.line()));
  }
  return fmt::format(
      "found {} cell{}; expected 81 for a puzzle or 9 for a row, with '.' or '0' for each blank",
      cells.size(), cells.size() == 1 ? "" : "s");
}

}  // namespace puzzlebench::sudoku

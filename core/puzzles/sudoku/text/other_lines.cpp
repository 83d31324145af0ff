#include "core/puzzles/sudoku/text/other_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/base/characters.hpp"
#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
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

// The number of places at which a run of blanks begins.
size_t runs_of(std::string_view field, bool (*is_blank)(char)) {
  size_t runs = 0;
  for (size_t at = 0; at < field.size(); ++at)
    runs += is_blank(field[at]) && (at == 0 || !is_blank(field[at - 1])) ? 1 : 0;
  return runs;
}

// As in "--A----C---O-I", and not in "--- Hard ---" or "2027-01-02".
bool has_scattered_blanks(std::string_view field) {
  constexpr size_t longest_date = 10;
  return field.size() > longest_date && runs_of(field, is_blank_sign) > 2 &&
         3 * count(field, is_blank_sign) > field.size();
}

// "Seed: 123456789" is no row, but "Row1: 503020600" may be.
bool is_named_figure(std::string_view field, std::string_view line) {
  const std::string_view name = line.substr(0, line.find(": "));
  return is_word(name) && count(name, is_cell) == 0 && all(field, is_digit) && field[0] != '0';
}

bool is_small_number(std::string_view field) { return field.size() <= 3 && all(field, is_digit); }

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

// A row or a grid of numbers that go past the limit.
bool is_too_large(const Fields& fields) {
  uint64_t largest = 0;
  for (const std::string_view field : fields) {
    if (field.size() > 3) return false;
    largest = std::max(largest, parse_whole(field).value_or(0));
  }
  const bool may_be_grid =
      default_shape_of_cells(fields.size()) && largest * largest <= fields.size();
  return fields.size() > max_side && largest > max_side / 2 && largest <= fields.size() &&
         !may_be_grid && !all(fields, is_marks_listed);
}

}  // namespace

bool is_comment(std::string_view line) {
  line = trimmed(line, "\t \"");  // A spreadsheet quotes one that has a comma.
  return line.starts_with('#') || line.starts_with("//") || line.starts_with('%');
}

bool is_pencil_marks(const Fields& fields) {
  for (const std::string_view field : fields) {
    if (field.size() == size_t{cell_count} * side && is_marks_by_place(field)) return true;
  }
  const bool field_per_cell = fields.size() == side || fields.size() == cell_count;
  return field_per_cell && fields.symbol_count() > fields.size() &&
         (all(fields, is_marks_listed) || all(fields, is_marks_by_place));
}

bool is_one_stroke(std::string_view cells) {
  return !cells.empty() && is_one_of("-_*", cells[0]) &&
         cells.find_first_not_of(cells[0]) == cells.npos;
}

bool is_rule(const Fields& fields) {
  if (fields.size() > 0 && is_digit(fields[0][0])) return false;
  return all(fields, [](std::string_view field) {
    // Some frames have dots for corners: ".-------.-------."
    const auto is_stroke = [](char c) { return is_one_of("-=+*_~", c); };
    const size_t strokes = count(field, is_stroke);
    const size_t corners = std::count(field.begin(), field.end(), '.');
    return strokes + corners == field.size() && strokes > corners;
  });
}

bool is_size_header(const Fields& fields) {
  if (fields.size() == 1 && fields[0].find('x') < fields[0].size() - 1) {
    const size_t cross = fields[0].find('x');
    return cross > 0 && is_small_number(fields[0].substr(0, cross)) &&
           is_small_number(fields[0].substr(cross + 1));
  }
  // Three groups of three are a row, and so are three pairs.
  const bool is_short = fields.symbol_count() <= (fields.size() < 3 ? 4 : 5);
  return fields.size() > 0 && fields.size() < min_side && is_short && all(fields, is_small_number);
}

bool counts_columns(const Fields& fields) {
  if (fields.size() < min_side) return false;
  const std::string_view name = fields[0].substr(0, fields[0].size() - 1);
  const char first = fields[0].back();
  if (std::string_view("01Aa").find(first) == std::string_view::npos) return false;
  for (size_t column = 0; column < fields.size(); ++column) {
    const std::string next = is_digit(first) ? std::to_string(first - '0' + column)
                                             : std::string(1, static_cast<char>(first + column));
    if (fields[column] != std::string(name) + next) return false;
  }
  return true;
}

bool is_timestamp(std::string_view text) {
  constexpr std::string_view form = "####-##-##T##:##";
  constexpr size_t longest_rest = std::string_view(":00.000000000+00:00").size();
  const auto fits = [](char sign, char c) {
    return sign == '#' ? is_digit(c) : c == sign || (sign == 'T' && c == ' ');
  };
  return text.size() <= form.size() + longest_rest &&
         std::ranges::equal(form, text.substr(0, form.size()), fits);
}

bool is_label(const Fields& fields) {
  constexpr size_t max_count_digits = 7;  // Eight could be a row that lacks a cell.
  std::string shape = fields.joined();
  if (shape.empty()) return false;
  if (is_size_header(fields)) return true;
  const bool leading_zero = shape.front() == '0';
  std::replace_if(shape.begin(), shape.end(), is_digit, '#');
  if (shape == "####-##-##" || shape == "##.##.####") return true;
  if (shape == "########") return std::count(fields.line().begin(), fields.line().end(), '/') == 2;
  if (shape == "#.#" || shape == "##.#" || shape == "#.##") return true;
  const bool is_seconds = shape.ends_with('s') || fields[0].starts_with("0.");
  if (is_seconds && shape.size() < 16 && parse_real(trimmed(fields.joined(), "s"))) {
    return fields.size() == 1 || fields[1] == "s";
  }
  if (shape == "#." || shape == "##." || shape == "###.") return !leading_zero;
  return fields.size() == 1 && all(fields[0], is_digit) &&
         shape.size() <= (leading_zero ? 3 : max_count_digits);
}

bool is_title(const Fields& fields, const Alphabet& symbols) {
  constexpr size_t max_word = 70;  // A longer one may be a puzzle in other symbols.
  constexpr size_t max_loose_cells = 30;
  if (is_timestamp(fields.line())) return true;
  const auto is_known = [&](char c) { return symbols.has(c); };
  const size_t row = std::max(symbols.grid_side(), side);
  size_t words = count(fields.line(), is_letter) > 0 && fields.line().find('=') < min_side
                     ? 1
                     : 0;  // "n = 16;"
  size_t loose_cells = 0;
  size_t lone_cells = 0;
  for (const std::string_view field : fields) {
    const size_t cells = count(field, is_cell);
    if (field.size() > max_word && (cells > 0 || symbols.grid_side() > side)) return false;
    if (field.size() == row && all(field, is_known) && !all(field, is_letter) &&
        !is_one_stroke(field) && !is_named_figure(field, fields.line())) {
      return false;
    }
    const bool may_be_number_of_grid = fields.size() == 2 && all(field, is_digit);
    const bool is_piece = !may_be_number_of_grid && is_piece_of_puzzle(field);
    if ((has_scattered_blanks(field) || is_piece) &&
        10 * count(field, is_known) >= 8 * field.size()) {
      return false;
    }
    if (is_word(field)) {
      ++words;
    } else {
      loose_cells += cells;
      lone_cells += field.size() == 1 ? cells : 0;
    }
  }
  const std::string text = fields.joined();
  if (all(text, is_known) && text.find_first_of(blank_signs) != std::string::npos &&
      fields.size() == 1) {
    return false;
  }
  // The letters of a grid look like a word.
  if (is_damaged_puzzle(text, symbols) && 4 * count(text, is_blank_sign) < 3 * text.size())
    return false;
  if (words > 0) return loose_cells < max_loose_cells && lone_cells <= side / 2;
  if (fields.size() > row + 1 && all(text, is_known)) return false;
  return loose_cells == 0 && count(text, is_letter) > 0 &&
         (fields.size() < min_side || count(text, is_blank_sign) == 0);
}

bool names_solution(std::string_view word) {
  if (word.empty() || !is_one_of("SsAa", word[0])) return false;
  std::string lower(word);
  for (char& c : lower) c = static_cast<char>(c | ' ');
  return lower.starts_with("solution") || lower.starts_with("answer");
}

bool is_damaged_puzzle(std::string_view field, const Alphabet& symbols) {
  // For 9x9 this lets a SHA-1 in hexadecimal pass.
  const size_t half = symbols.grid_side() * symbols.grid_side() / 2;
  return field.size() > half && !is_one_stroke(field) &&
         10 * count(field, [&](char c) { return symbols.has(c); }) >= 9 * field.size();
}

// Zeros are common in numbers, so it takes more of them, in more digits than 64 bits have.
bool is_piece_of_puzzle(std::string_view field) {
  constexpr size_t longest_number = 20;
  const bool is_number = all(field, is_digit);
  const auto is_blank = is_number ? +[](char c) { return c == '0'; }
                                  : +[](char c) { return is_blank_sign(c) || c == 'x'; };
  const size_t blanks = count(field, is_blank);
  const size_t runs = runs_of(field, is_blank);
  const auto is_of_a_word = [](char c) { return c > 'f' && is_letter(c); };
  if (runs < 3 || runs == blanks || count(field, is_of_a_word) > 1) return false;
  return is_number ? field.size() > longest_number && 2 * blanks > field.size()
                   : field.size() > min_side * size_t{min_side} && 4 * blanks > field.size();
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
  if (is_too_large(fields)) {
    return fmt::format("this is a grid larger than the limit of {0}x{0}", max_side);
  }
  if (is_pencil_marks(fields)) {
    return "this lists pencil marks, which are not supported; give one digit or '.' for each cell";
  }
  return std::nullopt;
}

std::string damaged_part(const Fields& fields, const Alphabet& symbols) {
  const size_t grid_cells = symbols.grid_side() * symbols.grid_side();
  std::string cells;
  for (const std::string_view field : fields) {
    const bool is_whole = field.size() == grid_cells && symbols.blanks_in(field).are_sound();
    if (field.size() > std::max(cells.size(), grid_cells / 2) && !is_whole) cells = field;
  }
  if (!cells.empty() && fields.symbol_count() != grid_cells) return cells;
  cells = written_cells(fields);
  return cells.empty() ? fields.joined() : cells;
}

std::string describe_cells(std::string_view cells, const Alphabet& symbols) {
  const auto shown = [&](size_t at) -> std::string {
    const int number = static_cast<uint8_t>(cells[at]) - 0x80;
    if (number > side && number <= max_side) return std::to_string(number);
    if (cells[at] == blank_word) return "-1 or a missing value";
    return cells[at] == empty_field ? "empty" : quote(character_at(cells, at));
  };
  const auto stray = std::ranges::find_if(cells, [&](char c) { return !symbols.has(c); });
  if (const size_t at = stray - cells.begin(); stray != cells.end()) {
    return fmt::format("cell {} is {}; expected {}, or a blank such as '.'{}", at + 1, shown(at),
                       symbols.describe(),
                       symbols.grid_side() > side ? "; --symbols names another alphabet" : "");
  }
  size_t first = cells.size();
  for (size_t at = 0; at < cells.size(); ++at) {
    if (!symbols.is_blank(cells[at])) continue;
    first = std::min(first, at);
    if (symbols.blanks_in(std::string{cells[first], cells[at]}).are_sound()) continue;
    return fmt::format("cell {} is {} and cell {} is {}; write all blanks of a grid in one way",
                       first + 1, shown(first), at + 1, shown(at));
  }
  return "";
}

std::string describe_damage(const Fields& fields, const Alphabet& symbols) {
  const std::string cells = damaged_part(fields, symbols);
  const size_t row = symbols.grid_side();
  const bool is_whole = cells.size() == row || cells.size() == row * row;
  const std::optional<Shape> other = default_shape_of_cells(cells.size());
  if (other && !is_whole && cells.size() > max_side) {
    return fmt::format("found {} cells, as in a {}x{} grid, but this file's grids are {}x{}",
                       cells.size(), other->side(), other->side(), row, row);
  }
  if (std::string fault = describe_cells(cells, symbols); !fault.empty()) return fault;
  if (is_whole) {
    return fmt::format(
        "the cells of {} are in groups of unequal size, so one may be something else",
        quote(fields.line()));
  }
  return fmt::format(
      "found {} cell{}; expected {} for a puzzle or {} for a row, with a sign such as '.' for each "
      "blank",
      cells.size(), cells.size() == 1 ? "" : "s", row * row, row);
}

}  // namespace puzzlebench::sudoku

#include "core/puzzles/sudoku/text/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/numbers.hpp"

namespace puzzlebench::sudoku {
namespace {

// The ant colony solver's files start with a box's side and a spare number.
bool starts_with_box_side(std::string_view cells) {
  const size_t box_side = cells[0] - '0';
  return is_digit(cells[0]) && box_side > 2 && cells.size() == 2 + std::pow(box_side, 4);
}

}  // namespace

char cell_of(std::string_view field) {
  constexpr std::array<std::string_view, 6> blank_words{"-1", "NA", "NaN", "nan", "null", "None"};
  if (field.empty()) return empty_field;
  if (field.size() == 1) return field[0];
  if (field.size() == 2 && field[0] == field[1] && is_blank_sign(field[0])) return field[0];
  if (std::ranges::count(blank_words, field) > 0) return blank_word;
  if (field.size() == 2 && is_digit(field[0]) && is_digit(field[1])) {
    const int number = 10 * (field[0] - '0') + field[1] - '0';
    return number <= max_side ? code_of_number(number) : not_a_cell;
  }
  const bool is_real = field[1] == 'E' || field.substr(0, 3).find('.') != std::string_view::npos;
  const double number = is_real && is_digit(field[0]) ? parse_real(field).value_or(-1) : -1;
  const bool is_symbol = number >= 0 && number <= max_side && number == std::floor(number);
  return is_symbol ? code_of_number(static_cast<int>(number)) : not_a_cell;
}

std::string written_cells(const Fields& fields) {
  const bool are_characters = fields.symbol_count() == fields.size() && fields.size() <= cell_count;
  if (fields.size() < min_side || are_characters)
    return fields.evenly_grouped() ? fields.joined() : "";
  std::string cells;
  for (const std::string_view field : fields) {
    // In a short line, "12 34" is four cells and not two.
    const bool is_pair = field.size() == 2 && field != "-1" && field != "NA" && field[1] != '.';
    cells += is_pair && fields.size() < side ? not_a_cell : cell_of(field);
    if (cells.back() == not_a_cell) break;
  }
  if (cells.back() == not_a_cell) return fields.evenly_grouped() ? fields.joined() : "";
  return starts_with_box_side(cells) ? cells.substr(2) : cells;
}

std::string cells_with_empty_fields(std::string_view line) {
  constexpr std::string_view delimiters = ",;|\t";
  const auto* const delimiter = std::ranges::find_first_of(delimiters, line);
  if (delimiter == delimiters.end()) return "";
  if (line.size() > 1 && line.starts_with('|') && line.ends_with('|')) {
    line = line.substr(1, line.size() - 2);
  }
  std::string cells;
  for (size_t start = 0; start <= line.size();) {
    const size_t end = std::min(line.find(*delimiter, start), line.size());
    cells += cell_of(trimmed(line.substr(start, end - start), " \t\""));
    if (cells.back() == not_a_cell) return "";
    start = end + 1;
  }
  return cells.find(empty_field) == std::string::npos ? "" : cells;
}

}  // namespace puzzlebench::sudoku

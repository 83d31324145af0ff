#include "results/report/csv.hpp"

#include "core/base/input_error.hpp"

namespace puzzlebench {

// Spreadsheets take a cell that starts with one of = + - @ for a formula, and in some locales a
// semicolon starts a cell.
std::string defuse_formulas(std::string_view text) {
  std::string inert;
  bool at_start = true;
  for (const char letter : printable(text)) {
    if (at_start && std::string_view("=+-@").find(letter) != std::string_view::npos) inert += '\'';
    at_start = letter == ';' || (at_start && (letter == ' ' || letter == '"'));
    inert += letter;
  }
  return inert;
}

std::string csv_text(std::string_view text) {
  std::string field;
  for (const char letter : defuse_formulas(text)) field.append(letter == '"' ? 2 : 1, letter);
  return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace puzzlebench

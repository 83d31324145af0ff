#include "core/puzzles/sudoku/text/line_form.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace puzzlebench::sudoku {
namespace {

std::string_view word_at_start(std::string_view text) {
  static constexpr auto is_in_word = [] {
    std::array<bool, 256> table{};
    for (const std::string_view some : {alphabet, std::string_view("0z.-_*?")}) {
      for (const char c : some) table[c] = true;
    }
    return table;
  }();
  return {text.begin(), std::ranges::find_if_not(text, [](uint8_t c) { return is_in_word[c]; })};
}

// One that JSON allows, without a sign or an exponent.
bool is_plain_number(std::string_view word) {
  const std::string_view whole(word.begin(), std::ranges::find_if_not(word, is_digit));
  const std::string_view rest = word.substr(whole.size());
  if (whole.empty() || (whole[0] == '0' && whole.size() > 1)) return false;
  return rest.empty() ||
         (rest.size() > 1 && rest[0] == '.' && std::ranges::all_of(rest.substr(1), is_digit));
}

bool is_within_key(std::string_view rest) {
  return trimmed(rest.substr(rest.find('"') + 1), " \t").starts_with(':');
}

}  // namespace

// A longer word may be a damaged puzzle.
size_t LineForm::size_of(Kind kind, std::string_view text) const {
  const std::string_view word = word_at_start(text);
  const bool is_short = word.size() <= std::min<size_t>(grid_cells_, cell_count) / 2;
  return is_short && (kind == Kind::word || is_plain_number(word)) ? word.size() : 0;
}

void LineForm::learn(std::string_view line, bool is_json, std::string_view puzzle,
                     std::string_view solution, const Alphabet& symbols) {
  constexpr size_t most_bytes_beside_grids = 1000;
  forget();
  grid_cells_ = puzzle.size();
  is_json_ = is_json;
  // An escape; a mark of boxes, a grid that was rounded to a number, or a count of solutions.
  const auto has = [&](char sign, size_t from = 0) { return line.find(sign, from) != line.npos; };
  const bool has_meaning = is_json ? has('\\') : has(':', grid_cells_) || has('@') || has('+');
  if (line.size() > 2 * grid_cells_ + most_bytes_beside_grids || has_meaning) return;

  std::string before;
  for (bool is_quoted = false; !line.empty();) {
    const std::string_view word = line.substr(0, std::max<size_t>(word_at_start(line).size(), 1));
    line.remove_prefix(word.size());
    is_quoted ^= word == "\"";
    const std::string grid = word.size() == grid_cells_ ? symbols.canonical(word) : "?";
    Kind kind = is_json && !is_quoted ? Kind::number : Kind::word;
    if (grid == puzzle || grid == solution) {
      kind = grid == puzzle ? Kind::puzzle : Kind::solution;
      (kind == Kind::puzzle ? puzzle : solution) = {};
    } else if (size_of(kind, word) == 0 || (is_json && is_quoted && is_within_key(line))) {
      before += word;
      continue;
    }
    parts_.push_back({std::exchange(before, {}), kind});
  }
  if (!before.empty()) parts_.push_back({before, Kind::line_end});
  if (!puzzle.empty() || !solution.empty()) forget();
}

}  // namespace puzzlebench::sudoku

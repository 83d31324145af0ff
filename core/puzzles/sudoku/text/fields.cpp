#include "core/puzzles/sudoku/text/fields.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/puzzles/sudoku/text/cells.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr auto is_separator = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\r\f,;:|!/\"'`()[]{}")) table[c] = true;
  return table;
}();

// The bytes of the separator that the text starts with, or 0.
size_t separator_length(std::string_view text) {
  const auto first = static_cast<uint8_t>(text.front());
  if (first == '=') {  // Before a puzzle, as in "?board=" or "=>".
    const size_t length = text.starts_with("=>") ? 2 : 1;
    return is_puzzle(text.substr(length, cell_count)) ? length : 0;
  }
  if (first < 0x80) return is_separator[first] ? 1 : 0;
  if (text.starts_with("\u00A0")) return 2;  // No-break space.
  // UTF-8 sorts as its code points do.
  const std::string_view next = text.substr(0, 3);
  const bool typographic = (next >= "\u2000" && next <= "\u200B") ||  // Spaces.
                           (next >= "\u2018" && next <= "\u201F") ||  // Quotes.
                           (next >= "\u2500" && next <= "\u257F");    // Box drawing.
  return typographic && next.size() == 3 ? 3 : 0;
}

}  // namespace

void Fields::split(std::string_view line) {
  line_ = line;
  fields_.clear();
  symbol_count_ = 0;
  while (!line.empty()) {
    if (const size_t length = separator_length(line); length > 0) {
      line.remove_prefix(length);
      continue;
    }
    size_t length = is_puzzle(line.substr(0, cell_count)) ? cell_count : 1;
    while (length < line.size() && separator_length(line.substr(length)) == 0) ++length;
    fields_.emplace_back(line.data(), length);
    symbol_count_ += length;
    line.remove_prefix(length);
  }
}

std::string Fields::joined() const {
  std::string symbols(symbol_count_, ' ');
  auto next = symbols.begin();
  for (const std::string_view field : fields_) {
    for (const char symbol : field) *next++ = symbol;  // Most fields are too short for memcpy.
  }
  return symbols;
}

bool Fields::evenly_grouped() const {
  return std::all_of(begin(), end(),
                     [&](std::string_view field) { return field.size() == fields_[0].size(); });
}

std::string_view without_comment(std::string_view line) {
  return line.substr(0, std::min(line.find('#'), line.find(" //")));
}

// A '#' may belong to a field before the puzzle, and a list may follow "grid =" or "array(".
std::array<std::string_view, 3> parts_with_cells(std::string_view line) {
  const std::string_view data = without_comment(line);
  size_t list = std::min(data.find('['), data.find('{'));
  if (list != data.npos) list = data.find_first_of("[{", data.find_first_of("=(:"));
  // What comes before it must be a mere name: neither a damaged grid nor a key of malformed JSON.
  const std::string_view name = list != data.npos ? data.substr(0, list) : "";
  if (std::ranges::count_if(name, is_cell) >= side || name.find("\":") != name.npos)
    list = data.npos;
  return {data, data.size() < line.size() ? line : "", data.substr(std::min(list, data.size()))};
}

std::string_view without_row_label(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" |"), line.size()));
  return line.substr(std::min(line.find_first_of(",;| \t"), line.size() - 1) + 1);
}

}  // namespace puzzlebench::sudoku

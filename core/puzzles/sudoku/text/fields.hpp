#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench::sudoku {

// A line, split at everything that people put between or around fields and cells: spaces,
// punctuation, quotes, brackets and box drawing. No field is empty.
class Fields {
 public:
  void split(std::string_view line);

  std::string_view line() const { return line_; }
  size_t size() const { return fields_.size(); }
  std::string_view operator[](size_t index) const { return fields_[index]; }
  auto begin() const { return fields_.begin(); }
  auto end() const { return fields_.end(); }

  // The characters of all fields together.
  size_t symbol_count() const { return symbol_count_; }
  std::string joined() const;

  // Whether all fields are as long as each other, as the groups of a row of cells are.
  bool evenly_grouped() const;

 private:
  std::string_view line_;
  std::vector<std::string_view> fields_;
  size_t symbol_count_ = 0;
};

// For a few signs that the compiler knows, this is much quicker than find().
constexpr bool is_one_of(std::string_view signs, char c) {
  bool found = false;
  for (const char sign : signs) found |= sign == c;
  return found;
}

constexpr std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  while (!text.empty() && is_one_of(unwanted, text.front())) text.remove_prefix(1);
  while (!text.empty() && is_one_of(unwanted, text.back())) text.remove_suffix(1);
  return text;
}

// Calls `take` with each line of the text.
void for_each_line(std::string_view text, const auto& take) {
  for (size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find('\n'), text.size());
    take(text.substr(0, end));
  }
}

// The parts of a line where its cells may be, the likeliest first. Some may be empty.
std::array<std::string_view, 3> parts_with_cells(std::string_view line);

std::string_view without_comment(std::string_view line);
std::string_view without_row_label(std::string_view line);

}  // namespace puzzlebench::sudoku

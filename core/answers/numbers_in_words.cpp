#include "core/answers/numbers_in_words.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/base/bounds.hpp"
#include "core/base/numbers.hpp"

namespace puzzlebench {
namespace {

// Takes the word off the end of the text, whatever its case.
bool drop_word(std::string_view& text, std::string_view word) {
  const auto is_same = [](unsigned char typed, char lower) { return std::tolower(typed) == lower; };
  if (text.size() < word.size() ||
      !std::ranges::equal(text.substr(text.size() - word.size()), word, is_same)) {
    return false;
  }
  text.remove_suffix(word.size());
  return true;
}

// Takes all such characters off the end of the text, and returns them.
std::string_view drop_any(std::string_view& text, std::string_view characters) {
  const std::string_view dropped = text.substr(text.find_last_not_of(characters) + 1);
  text.remove_suffix(dropped.size());
  return dropped;
}

}  // namespace

std::optional<PrintedCount> find_count(std::string_view line) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::array labels{"solutions", "solution", "count", "answer", "result",
                              "puzzle",    "board",    "grid",  "case",   "instance"};
  const bool has_noun = drop_word(line, " solutions") || drop_word(line, " solution");
  const std::string_view number = drop_any(line, digits);
  if (number.empty()) return std::nullopt;
  const PrintedCount count{parse_whole(number).value_or(Bounds::unbounded),
                           has_noun || !line.empty()};
  if (line.empty()) return count;

  // "0.25" is a time, and "Puzzle 0" a title.
  const std::string_view between = drop_any(line, " \t:=.)]");
  if (between.empty() || between.ends_with('.')) return std::nullopt;
  const bool has_running_number = !drop_any(line, digits).empty();
  if (!has_running_number && between.find_first_of(":=") == std::string_view::npos) {
    return std::nullopt;
  }
  drop_any(line, " #[");
  const auto is_all_of_it = [&](std::string_view label) {
    return line.size() == label.size() && drop_word(line, label);
  };
  if (line.empty() || std::ranges::any_of(labels, is_all_of_it)) return count;
  return std::nullopt;
}

}  // namespace puzzlebench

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

// One number, the word "solutions", and only such other words as say nothing more.
std::optional<PrintedCount> find_count_in_sentence(std::string_view line) {
  constexpr std::array<std::string_view, 13> fillers{"found", "number", "of",  "there", "are",
                                                     "is",    "to",     "the", "this",  "puzzle",
                                                     "has",   "total",  "s"};
  std::optional<uint64_t> number;
  bool has_noun = false;
  constexpr std::string_view between_words = " \t:=()!";
  drop_any(line, ".");
  for (drop_any(line, between_words); !line.empty(); drop_any(line, between_words)) {
    const std::string_view word = line.substr(line.find_last_of(between_words) + 1);
    line.remove_suffix(word.size());
    const auto is = [&](std::string_view known) {
      std::string_view typed = word;
      return drop_word(typed, known) && typed.empty();
    };
    if (is("solutions") || (is("solution") && !number)) {
      has_noun = true;
    } else if (const auto value = parse_whole(word); value && !number) {
      number = value;
    } else if (std::ranges::none_of(fillers, is)) {
      return std::nullopt;
    }
  }
  return has_noun && number ? std::optional(PrintedCount{*number, true}) : std::nullopt;
}

}  // namespace

std::optional<PrintedCount> find_count(std::string_view line) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::array labels{"solutions", "solution", "count", "answer", "result",
                              "puzzle",    "board",    "grid",  "case",   "instance"};
  if (const auto count = find_count_in_sentence(line)) return count;
  const bool has_noun = drop_word(line, " solutions") || drop_word(line, " solution");
  const std::string_view number = drop_any(line, digits);
  if (number.empty()) return std::nullopt;
  PrintedCount count{parse_whole(number).value_or(Bounds::unbounded), has_noun || !line.empty()};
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
  if (!has_running_number && !has_noun && count.value > 0 && is_all_of_it("solution"))
    return std::nullopt;
  count.may_count_steps = !has_noun && is_all_of_it("count");
  if (line.empty() || std::ranges::any_of(labels, is_all_of_it)) return count;
  return std::nullopt;
}

}  // namespace puzzlebench

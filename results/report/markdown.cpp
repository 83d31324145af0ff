#include "results/report/markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "core/base/input_error.hpp"

namespace puzzlebench {

std::string markdown_text(std::string_view text) {
  const std::string shown = printable(text);
  std::string inert;
  bool after_letter = false;
  for (size_t i = 0; i < shown.size(); ++i) {
    const char letter = shown[i];
    const auto is_one_of = [&](std::string_view set) {
      return set.find(letter) != std::string_view::npos;
    };
    const bool ends_word = i + 1 == shown.size() || shown[i + 1] == ' ';
    const bool starts_block = !after_letter && is_one_of(ends_word ? "-+=.)" : "-=");
    const bool starts_link = (letter == ':' && !ends_word) ||
                             (letter == '.' && (inert.ends_with("ww") || inert.ends_with("WW")));
    if (starts_block || starts_link || is_one_of(R"(\`*_[]<>#!|~&$)")) inert += '\\';
    inert += letter;
    // Addresses and mentions are found after escapes are undone; an invisible joiner breaks them.
    if (letter == '@') inert += "&#8288;";
    after_letter |= std::isalpha(static_cast<unsigned char>(letter)) != 0;
  }
  return inert;
}

std::string markdown_table(const Table& table) {
  Row titles;
  Row rules;
  for (const Column& column : table.columns) {
    titles.push_back(markdown_text(column.title));
    rules.emplace_back(column.numeric ? "---:" : "---");
  }
  const auto line = [](const Row& cells) {
    return fmt::format("| {} |\n", fmt::join(cells, " | "));
  };
  std::string text = line(titles) + line(rules);
  for (Row row : table.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (!table.columns[i].numeric && row[i] != "-") row[i] = markdown_text(row[i]);
    }
    text += line(row);
  }
  return text + '\n';
}

std::string fit_step_summary(std::string markdown) {
  constexpr size_t max_bytes = 1'000'000;
  if (markdown.size() <= max_bytes) return markdown;
  markdown.resize(markdown.rfind('\n', max_bytes) + 1);
  return markdown + "\n**The rest is cut, to fit a step summary.**\n";
}

}  // namespace puzzlebench

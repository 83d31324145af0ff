#include "runner/cli/usage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace puzzlebench {
namespace {

constexpr size_t help_width = 80;

// Adds the words to the text's last line, and goes on below with that indent.
void append_wrapped(std::string& text, std::string_view words, size_t indent) {
  for (const std::string_view word : pieces_of(words, " ")) {
    const size_t column = text.size() - (text.rfind('\n') + 1);
    if (column > indent) {
      text += column + 1 + word.size() > help_width ? '\n' + std::string(indent, ' ') : " ";
    }
    text += word;
  }
  text += '\n';
}

void append_help_row(std::string& text, std::string_view label, std::string_view help,
                     size_t indent) {
  text += fmt::format("  {:<{}}", label, indent - 2);
  if (label.size() + 4 > indent) text += '\n' + std::string(indent, ' ');
  append_wrapped(text, help, indent);
}

}  // namespace

std::string Parameter::label() const {
  return fmt::format("{}{}{}", fmt::join(flags, ", "), flags.empty() || value.empty() ? "" : " ",
                     value);
}

std::string Usage::synopsis() const {
  if (!commands.empty()) return "COMMAND [ARGUMENTS]";
  std::string text = "[OPTIONS]";
  for (const Parameter& parameter : parameters) {
    if (!parameter.flags.empty() && !parameter.is_required) continue;
    const std::string flag = parameter.flags.empty() ? "" : parameter.flags.back() + ' ';
    const std::string word = flag + parameter.value + (parameter.takes_many ? "..." : "");
    text += parameter.is_required ? ' ' + word : " [" + word + ']';
  }
  return text;
}

std::string help_text(const Usage& usage, std::string_view typed) {
  std::string text;
  append_wrapped(text, usage.summary + '.', 0);
  text += fmt::format("\nUsage: {} {}\n", typed, usage.synopsis());
  if (!usage.commands.empty()) text += "\nCommands:\n";
  for (const Usage& command : usage.commands)
    append_help_row(text, command.name, command.summary, 12);
  std::string_view group;
  for (const Parameter& parameter : usage.parameters) {
    if (parameter.group != group) text += fmt::format("\n{}:\n", group = parameter.group);
    append_help_row(text, parameter.label(), parameter.help, 26);
  }
  return text + '\n' + usage.notes + '\n';
}

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find(separator)) != text.npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

}  // namespace puzzlebench

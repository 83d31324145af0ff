#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "runner/cli/pages/pages.hpp"

namespace puzzlebench {
namespace {

// Left alone, these are obeyed, or are set as look-alikes that a shell does not understand.
std::string roff_escaped(std::string_view text) {
  static const std::map<char, std::string_view> escapes{
      {'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"}, {'"', "\\(dq"},
      {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char& letter : text) {
    const auto escape = escapes.find(letter);
    escaped += escape == escapes.end() ? std::string_view(&letter, 1) : escape->second;
  }
  return escaped;
}

// What stands in backquotes is bold.
std::string roff_prose(std::string_view text) {
  std::string prose;
  bool is_quoted = true;
  for (const std::string_view piece : pieces_of(text, "`")) {
    is_quoted = !is_quoted;
    prose += is_quoted ? "\\fB" + roff_escaped(piece) + "\\fR" : roff_escaped(piece);
  }
  return prose + '\n';
}

std::string roff_paragraph(std::string_view paragraph) {
  std::string text;
  bool is_literal = false;
  for (const std::string_view line : pieces_of(paragraph, "\n")) {
    if (line.starts_with(' ') != is_literal) {
      is_literal = !is_literal;
      text += is_literal ? ".EX\n" : ".EE\n";
    }
    text += is_literal ? roff_escaped(line) + '\n' : roff_prose(line);
  }
  return is_literal ? text + ".EE\n" : text;
}

std::string roff_parameters(const Usage& usage) {
  std::string text;
  std::string_view group;
  for (const Parameter& parameter : usage.parameters) {
    if (!usage.commands.empty() || parameter.group == group) {
      group = parameter.group;
    } else {
      text += ".PP\n" + roff_prose(std::string(group = parameter.group) + ':');
    }
    text += fmt::format(".TP\n\\fB{}\\fR\n{}", roff_escaped(parameter.label()),
                        roff_prose(parameter.help));
  }
  return text;
}

std::string roff_command(const Usage& program, const Usage& command) {
  std::string text = fmt::format(".SS {1}\n\\fB{0} {1}\\fR {2}\n.PP\n{3}{4}", program.name,
                                 command.name, roff_escaped(command.synopsis()),
                                 roff_prose(command.summary + '.'), roff_parameters(command));
  for (const std::string_view paragraph : pieces_of(command.notes, "\n\n"))
    text += ".PP\n" + roff_paragraph(paragraph);
  return text;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
  return upper;
}

}  // namespace

std::string manual_page(const Usage& program, std::string_view release, std::string_view date) {
  // Neither hyphens nor spread lines, since so many words are to be typed.
  std::string page = fmt::format(
      ".TH {0} 1 {1} \"{2} {3}\"\n.nh\n.ds AD l\n.ad l\n.SH NAME\n{2} \\- {4}"
      ".SH SYNOPSIS\n\\fB{2}\\fR {5}\n",
      upper_case(program.name), date, program.name, release, roff_prose(program.summary),
      program.synopsis());
  // Each paragraph of the program's own notes starts with a line such as "Exit status:".
  std::string sections;
  for (const std::string_view paragraph : pieces_of(program.notes, "\n\n")) {
    const size_t colon = paragraph.find(":\n");
    const std::string title = upper_case(paragraph.substr(0, colon));
    (title == "DESCRIPTION" ? page : sections) +=
        fmt::format(".SH {}\n{}", title, roff_paragraph(paragraph.substr(colon + 2)));
  }
  page += ".SH OPTIONS\n" + roff_parameters(program) + ".SH COMMANDS\n";
  for (const Usage& command : program.commands) page += roff_command(program, command);
  return page + sections;
}

}  // namespace puzzlebench

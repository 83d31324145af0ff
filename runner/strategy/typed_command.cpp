#include "runner/strategy/typed_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "results/evidence.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_shell_syntax(std::string_view what, std::string_view instead) {
  throw InputError(
      fmt::format("{} in a command needs a shell; {}write sh -c '...' around the command",
                  quote(what), instead));
}

bool is_in(std::string_view characters, char c) {
  return characters.find(c) != std::string_view::npos;
}

void refuse_assignment(std::string_view typed) {
  typed.remove_prefix(std::min(typed.find_first_not_of(" \t\n"), typed.size()));
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const size_t end = std::ranges::find_if_not(typed, is_in_name) - typed.begin();
  if (end == 0 || !typed.substr(end).starts_with('=')) return;
  refuse_shell_syntax(typed.substr(0, end + 1), "put `env` in front, or ");
}

bool is_interpreter(const std::string& program) {
  const std::string name = program.substr(0, program.find_first_of("0123456789."));
  constexpr std::string_view names =
      " bash dash deno dotnet env java julia kotlin lua luajit node nodejs perl php pypy python"
      " Rscript ruby scala sh ";
  return names.find(' ' + name + ' ') != std::string_view::npos;
}

// The script, class or module that an interpreter runs, and otherwise the program itself.
std::string plain_name(const Command& command) {
  if (!command.function.empty()) return fs::path(command.function).filename();
  const std::vector<std::string>& words = command.words;
  std::string name = fs::path(words.front()).filename();
  for (size_t i = 1; i < words.size() && is_interpreter(name); ++i) {
    const std::string& word = words[i];
    if (word == "-c" || word == "-e") break;
    const bool takes_value = word == "-cp" || word == "-classpath" || word == "--class-path" ||
                             word == "-I" || word == "-X" || word == "-W";
    if (takes_value) ++i;
    if (word.starts_with('-') || word.find_first_of("={") != std::string::npos) continue;
    if (fs::path(word).has_filename()) name = fs::path(word).filename();
  }
  return name;
}

// The words that the command does not share with all its namesakes.
std::string distinction(const Command& command, const std::vector<const Command*>& namesakes) {
  constexpr size_t longest = 32;
  std::string text;
  for (const std::string& word : command.words) {
    const auto has_word = [&](const Command* other) {
      return std::ranges::count(other->words, word) > 0;
    };
    if (std::ranges::all_of(namesakes, has_word)) continue;
    const fs::path folder = fs::path(word).parent_path().filename();
    const bool is_same_file = fs::path(word).filename() == plain_name(command) && !folder.empty();
    for (const unsigned char c : '-' + (is_same_file ? folder.string() : word)) {
      const bool is_kept = std::isalnum(c) != 0 || c == '=';
      if (is_kept || !text.ends_with('-')) text += is_kept ? static_cast<char>(c) : '-';
    }
  }
  text.resize(std::min(text.size(), longest));
  return text.substr(0, text.find_last_not_of('-') + 1);
}

}  // namespace

std::vector<std::string> split_command(std::string_view typed) {
  refuse_assignment(typed);
  std::vector<std::string> words;
  bool is_in_word = false;
  char open_quote = '\0';
  for (size_t at = 0; at < typed.size(); ++at) {
    const char c = typed[at];
    const bool escapes = c == '\\' && at + 1 < typed.size() && open_quote != '\'' &&
                         (open_quote == '\0' || is_in("$`\"\\\n", typed[at + 1]));
    if (escapes && typed[at + 1] == '\n') {
      ++at;
      continue;
    }
    if (open_quote == '\0' && is_in(" \t\n", c)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (escapes) {
      words.back() += typed[++at];
    } else if (open_quote == '\0' ? is_in("'\"", c) : c == open_quote) {
      open_quote = open_quote == '\0' ? c : '\0';
    } else if (open_quote == '\0' && is_in("|&;<>`$", c)) {
      refuse_shell_syntax({&c, 1},
                          c == '<' ? "leave it out, as instances come on standard input, or " : "");
    } else {
      words.back() += c;
    }
  }
  if (open_quote != '\0') throw InputError("a quote is not closed in the command " + quote(typed));
  if (words.empty()) throw InputError("a command needs a program");
  return words;
}

std::string join_command(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words)
    text.append(text.empty() ? "" : " ").append(shell_word(word));
  return text;
}

std::string free_name(const std::string& wanted, const std::vector<std::string>& taken) {
  std::string name = wanted;
  for (int copy = 2; std::ranges::count(taken, name) > 0; ++copy) {
    name = fmt::format("{}-{}", wanted, copy);
  }
  return name;
}

std::vector<std::string> telling_names(const std::vector<Command>& commands,
                                       std::vector<std::string> taken) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    std::vector<const Command*> namesakes;
    for (const Command& other : commands) {
      if (plain_name(other) == plain_name(command)) namesakes.push_back(&other);
    }
    names.push_back(free_name(plain_name(command) + distinction(command, namesakes), taken));
    taken.push_back(names.back());
  }
  return names;
}

}  // namespace puzzlebench

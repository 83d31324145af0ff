#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "runner/cli/pages/pages.hpp"
#include "runner/plan/registry.hpp"

namespace puzzlebench {
namespace {

using WordTable = std::map<std::string, std::set<std::string>>;

void add_command_words(WordTable& table, const Usage& command, const std::string& name) {
  for (const Parameter& parameter : command.parameters) {
    if (parameter.flags.empty()) {
      table.try_emplace("operand " + name, std::set{parameter.value});  // Only the first.
      continue;
    }
    table["options " + name].insert(parameter.flags.back());
    if (parameter.value.empty()) continue;
    for (const std::string& flag : parameter.flags)
      table[fmt::format("value {} {}", name, flag)].insert(parameter.value);
  }
}

// Under the empty name go those of all puzzles, for a line that names none.
void add_puzzle_words(WordTable& table, const Puzzle& puzzle) {
  for (const std::string& name : {std::string(puzzle.facts().name), std::string()}) {
    for (const std::string_view task : puzzle.facts().tasks) table["TASK " + name].emplace(task);
    for (const Family& family : puzzle.families()) table["FAMILY " + name].emplace(family.name);
    for (const std::string& strategy : bundled_names(puzzle))
      table["STRATEGY " + name].insert(strategy);
  }
  table["PUZZLE "].emplace(puzzle.facts().name);
}

}  // namespace

std::string completion_table(const Usage& program) {
  WordTable table;
  add_command_words(table, program, "");
  for (const Usage& command : program.commands) {
    table["commands"].insert(command.name);
    add_command_words(table, command, command.name);
  }
  for (const Puzzle* puzzle : all_puzzles()) add_puzzle_words(table, *puzzle);

  std::string text = "\ndeclare -gA _puzzlebench_words=(\n";
  for (const auto& [key, words] : table)
    text += fmt::format("  ['{}']='{}'\n", key, fmt::join(words, " "));
  return text + ")\n";
}

}  // namespace puzzlebench

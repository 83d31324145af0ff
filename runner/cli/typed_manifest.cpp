#include "runner/cli/typed_manifest.hpp"

#include <algorithm>

#include "runner/cli/common_arguments.hpp"
#include "runner/plan/corpus_files.hpp"
#include "runner/plan/file_sequence.hpp"
#include "runner/plan/registry.hpp"
#include "runner/strategy/typed_command.hpp"

namespace puzzlebench {
namespace {

std::vector<Command> commands_of(const SolverArguments& arguments) {
  const Command like = typed_convention(arguments);
  std::vector<Command> commands;
  for (const std::string& typed : arguments.commands)
    commands.emplace_back(like).words = split_command(typed);
  for (const std::string& typed : arguments.functions) {
    commands.emplace_back(Command::of_function(typed)).convention = like.convention;
  }
  return commands;
}

std::vector<Declaration> declarations_of(const SolverArguments& arguments, const Puzzle& puzzle) {
  const std::vector<Command> commands = commands_of(arguments);
  std::vector<std::string> taken = bundled_names(puzzle);
  std::vector<Declaration> declarations;
  for (const std::string& name : telling_names(commands, taken)) {
    declarations.push_back({{taken.emplace_back(name)}, commands[declarations.size()]});
  }
  for (const std::string& path : arguments.plugins) {
    const PluginFile plugin{path};
    const std::string name = free_name(resolve({.solver = plugin}).name, taken);
    declarations.push_back({{taken.emplace_back(name)}, plugin});
  }
  if (arguments.names.size() > declarations.size() || std::ranges::count(arguments.names, "") > 0) {
    throw InputError("each --name needs a name, and a solver to give it to");
  }
  for (size_t i = 0; i < declarations.size(); ++i) {
    if (i < arguments.names.size()) declarations[i].name.text = arguments.names[i];
    declarations[i].is_heuristic = arguments.heuristic;
  }
  return declarations;
}

}  // namespace

Manifest typed_manifest(const SolverArguments& arguments, const std::vector<std::string>& files,
                        const std::vector<std::string>& strategies) {
  CorpusSettings corpus{.name = {corpus_name_of(files.front())},
                        .question = read_question(arguments.question)};
  const Puzzle& puzzle = *corpus.question.puzzle;
  for (const std::string& file : files) corpus.files.push_back({file});
  corpus.reading = checked_options(puzzle, arguments.question.reading);
  if (arguments.time_limit) corpus.limits.time = read_duration(*arguments.time_limit);
  if (arguments.memory_limit) corpus.limits.memory_bytes = read_bytes(*arguments.memory_limit);

  const std::vector<Declaration> declarations = declarations_of(arguments, puzzle);
  std::vector<std::string> names = strategies;
  if (names.empty()) names.emplace_back(puzzle.facts().default_strategy);
  for (const Declaration& declared : declarations) {
    if (std::ranges::count(names, declared.name.text) == 0) names.push_back(declared.name.text);
  }
  for (const std::string& name : names) corpus.strategies.push_back({name});
  return {.declarations = declarations, .corpora = {corpus}};
}

Command typed_convention(const SolverArguments& arguments) {
  Command like{.feeds_many = read_choice("--feed", arguments.feed, {"one", "many"}) == 1};
  for (const std::string& line : arguments.no_solution_lines)
    like.convention.add("no_solution", line);
  return like;
}

}  // namespace puzzlebench

// All that the runner knows of a program. It runs under the plugin in strategies/any/exec.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <sstream>

#include "core/base/placeholders.hpp"
#include "core/host/locations.hpp"
#include "runner/settings/yaml_output.hpp"
#include "runner/strategy/find_program.hpp"
#include "runner/strategy/strategy.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> all_tasks() {
  std::vector<std::string_view> tasks;
  for (const Puzzle* puzzle : all_puzzles()) {
    for (const std::string_view task : puzzle->facts().tasks) {
      if (std::ranges::count(tasks, task) == 0) tasks.push_back(task);
    }
  }
  return tasks;
}

// A puzzle from outside has its name for a format.
std::string format_of_puzzle(const std::string& name) {
  for (const Puzzle* puzzle : all_puzzles()) {
    if (puzzle->facts().name == name) return std::string(puzzle->facts().format);
  }
  return name.empty() ? anything : name;
}

// The word after -c is a script, in which an instance would be taken for code.
void refuse_instance_in_script(const std::vector<std::string>& words) {
  for (size_t i = 2; i < words.size(); ++i) {
    const std::string program = fs::path(words[i - 2]).filename();
    if (program.ends_with("sh") && words[i - 1].starts_with('-') && words[i - 1].ends_with('c') &&
        has_placeholder(words[i], instance_placeholder)) {
      throw InputError(
          R"(a shell must not read {instance} as code; write [sh, -c, 'solver "$1"', sh, "{instance}"])");
    }
  }
}

std::string input_value(const Command& command, const std::string& key) {
  const std::vector<std::string> values = command.convention.values("input." + key);
  return values.empty() ? "" : values.front();
}

// In place of text, a Python function may get a list of rows, or an array.
bool takes_board(const Command& command) {
  const std::string layout = input_value(command, "layout");
  return layout == "lists" || layout == "array";
}

void check_board(const Command& command) {
  if (!takes_board(command)) {
    if (!command.convention.has("input.in_place")) return;
    throw InputError("in_place needs the layout lists or array");
  }
  if (command.function.empty())
    throw InputError("the layouts lists and array are for a `python` function");
  for (const std::string key : {"separator", "header", "title"}) {
    if (command.convention.has("input." + key)) throw InputError("a list of rows has no " + key);
  }
}

// The driver makes the board from rows of text.
void pass_board(const Command& command, PluginOptions& options) {
  std::erase_if(options, [](const auto& option) { return option.first == "input.layout"; });
  options.insert(options.end(), {{"input.layout", "rows"}, {"input.separator", ","}});
  for (const char* key : {"layout", "blank", "in_place"})
    options.emplace_back("argument", input_value(command, key));
}

void check_convention(const Command& command) {
  check_board(command);
  refuse_instance_in_script(command.words);
  for (const char* const key : {"encode", "decode"})
    refuse_instance_in_script(command.convention.values(key));
  if (!command.feeds_many) return;
  if (command.has(instance_placeholder)) {
    throw InputError("{instance} is one instance, so it needs `feed: one`");
  }
  for (const std::string key : {"no_solution_status", "gave_up_status"}) {
    if (!command.convention.has(key)) continue;
    throw InputError(key + " cannot say which instance it means, so it needs `feed: one`");
  }
}

fs::path program_of(const std::vector<std::string>& words, const Command& command) {
  const std::vector<std::string> search_path = command.convention.values("env.PATH");
  return find_program(words.front(), absolute(command.directory / "."),
                      search_path.empty() ? std::getenv("PATH") : search_path.front().c_str());
}

std::string file_of(const std::string& function) { return function.substr(0, function.rfind(':')); }

// A path may be all of a word, or its end, as in --weights=/project/w.txt.
std::string movable_word(std::string word, const fs::path& directory) {
  std::error_code not_a_path;
  const size_t start = word.starts_with("-I") ? 2 : word.starts_with('/') ? 0 : word.find('=') + 1;
  const std::string typed = word.substr(start);
  if (!typed.starts_with('/') || !fs::exists(typed, not_a_path)) return word;
  const fs::path path = movable_path(typed, directory);
  return path.is_relative() ? word.replace(start, typed.size(), ("." / path).string()) : word;
}

}  // namespace

Command Command::of_function(std::string_view function) {
  const size_t colon = function.rfind(':');
  if (colon == std::string_view::npos || colon == 0 || colon + 1 == function.size()) {
    throw InputError("a Python function is FILE:FUNCTION, such as solver.py:solve, not " +
                     quote(function));
  }
  return {.words = {"python3"}, .feeds_many = true, .function = std::string(function)};
}

Command Command::read(const YamlNode& node, const fs::path& folder) {
  const YamlNode* const python = node.find("python");
  std::vector<std::string_view> keys{"plugin", "command", "python", "feed",   "directory", "puzzle",
                                     "tasks",  "files",   "build",  "search", "heuristic"};
  if (python != nullptr) keys.emplace_back("interpreter");
  std::ranges::copy(Convention::keys(), std::back_inserter(keys));
  node.allow_only(keys);
  Command command = python != nullptr ? python->as(of_function) : Command();
  if (const auto words = node.list_at(python != nullptr ? "interpreter" : "command");
      !words.empty()) {
    command.words = unplaced(words);
  }
  const YamlNode* const directory = node.find("directory");
  command.directory = directory != nullptr ? folder / directory->text() : folder;
  if (const auto feed = node.choice_at("feed", {"one", "many"})) command.feeds_many = feed == 1;
  command.convention = Convention::read(node);
  if (const YamlNode* puzzle = node.find("puzzle")) command.puzzle = puzzle->placed_text();
  for (const PlacedText& task : node.list_at("tasks")) {
    task.place.blame([&] { read_choice("task", task.text, all_tasks()); });
    command.tasks.push_back(task.text);
  }
  return command;
}

void Command::write(YAML::Emitter& out, const fs::path& folder) const {
  Command movable = *this;
  for (std::string& word : movable.words) word = movable_word(word, directory);
  movable.write_as_typed(out);
  put(out, "directory", movable_path(directory / ".", folder).string());
}

void Command::write_as_typed(YAML::Emitter& out) const {
  if (function.empty()) {
    put_list(out, "command", words);
  } else {
    put(out, "python", function);
    if (words != of_function(function).words) put_list(out, "interpreter", words);
  }
  if (function.empty() || !feeds_many) put(out, "feed", feeds_many ? "many" : "one");
  convention.write(out);
}

bool Command::has(std::string_view placeholder) const {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return has_placeholder(word, placeholder); });
}

std::vector<fs::path> Command::named_files() const {
  std::vector<std::string> all = words;
  if (!function.empty()) all.push_back(file_of(function));
  for (const auto& [key, value] : convention.options) {
    const bool is_search_path = key.ends_with("PATH") && key != "env.PATH";
    if (key == "encode" || key == "decode" || is_search_path) all.push_back(value);
  }
  std::vector<fs::path> files;
  for (const std::string& word : all) {
    files.push_back(directory / word);
    // As in --weights=w.txt, -Ilib, or a class path such as classes:lib/*.
    std::istringstream parts(word.substr(word.starts_with("-I") ? 2 : word.find('=') + 1));
    for (std::string part; std::getline(parts, part, ':');) {
      if (part.ends_with("/*")) part.pop_back();
      if (!part.empty() && part != word) files.push_back(directory / part);
    }
  }
  return files;
}

Strategy Command::find(const std::string& name) const {
  Strategy strategy = find_program_only(name);
  const fs::path folder = absolute(directory / ".");
  std::vector<fs::path> named = named_files();
  named.push_back(program_of(words, *this));
  strategy.files = find_solver_files(folder, named, strategy.source);
  return strategy;
}

Strategy Command::find_program_only(const std::string& name) const {
  check_convention(*this);
  for (const auto& program : {words, convention.values("encode"), convention.values("decode")}) {
    if (!program.empty()) program_of(program, *this);
  }
  const bool is_converted = convention.has("encode") || convention.has("decode");
  PluginOptions options;
  for (const std::string& word : words) options.emplace_back("argument", word);
  std::ranges::copy(convention.options, std::back_inserter(options));
  const std::string settings = fmt::format("{} {}{}", options, feeds_many, function);
  std::string source = fmt::to_string(fmt::join(words, " "));
  if (!function.empty()) {
    SolverFile::read(directory / file_of(function), {}, true);  // Says why, if it cannot be read.
    options.insert(options.end(), {{"argument", plugin_folder() / "python_driver.py"},
                                   {"argument", file_of(function)},
                                   {"argument", function.substr(function.rfind(':') + 1)},
                                   {"ends_each", "yes"}});
    if (takes_board(*this)) pass_board(*this, options);
    source += ' ' + function;
  }
  options.emplace_back("directory", absolute(directory / "."));
  const bool reads_a_stream = !is_converted && !has(input_placeholder) &&
                              !has(output_placeholder) && !convention.has("input.header");
  return {.name = name,
          .plugin = plugin_folder() / "any-exec.so",
          .options = options,
          .description = {.family = "command " + name,
                          .formats = {format_of_puzzle(puzzle.text)},
                          .tasks = tasks.empty() ? std::vector<std::string>{anything} : tasks,
                          .max_batch = std::numeric_limits<uint32_t>::max()},
          .source = source,
          .settings = settings,
          .is_command = true,
          .starts_processes = true,
          .batches = feeds_many,
          .may_stay_alive = reads_a_stream,
          .may_be_silent = convention.has_silence()};
}

Strategy Strategy::kept_alive() const {
  assert(may_stay_alive && batches);
  Strategy alive = *this;
  alive.options.emplace_back("alive", "yes");
  alive.starts_processes = false;
  return alive;
}

}  // namespace puzzlebench

#include "runner/plan/catalogue.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/base/hash.hpp"
#include "core/host/locations.hpp"
#include "runner/plan/values.hpp"
#include "runner/supervise/worker_process.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view anything = "*";

bool is_file(const fs::path& path) {
  std::error_code not_a_path;
  return fs::is_regular_file(path, not_a_path);
}

bool lists(const std::vector<std::string>& items, std::string_view wanted) {
  return std::ranges::any_of(
      items, [&](std::string_view item) { return item == wanted || item == anything; });
}

// Where execvp would find it, when started in `directory`.
fs::path find_program(const std::string& name, const fs::path& directory) {
  const auto is_program = [](const fs::path& path) {
    return is_file(path) && access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) {
    if (is_program(directory / name)) return directory / name;
  } else if (const char* const search_path = std::getenv("PATH")) {
    std::istringstream folders(search_path);
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (is_program(directory / folder / name)) return directory / folder / name;
    }
  }
  std::string hint;
  if (is_file(directory / name)) {
    hint = is_program(directory / name) ? "; write it with ./ in front" : "; it is not executable";
  } else if (name.find(' ') != std::string::npos) {
    hint = "; a command is a list, such as [python3, solver.py]";
  }
  throw InputError(fmt::format("cannot find the program '{}'{}", name, hint));
}

// The kernel's own errors for these are "No such file or directory" and "Exec format error".
void check_script(const fs::path& program) {
  std::string start(256, ' ');
  std::ifstream(program).read(start.data(), std::ssize(start));
  const auto refuse = [&](const std::string& cause) {
    throw InputError(
        fmt::format("cannot start {}: {}", program.lexically_normal().string(), cause));
  };
  if (start.find('\0') != std::string::npos) return;
  if (!start.starts_with("#!")) refuse("it needs a first line such as #!/bin/sh");
  const std::string line = start.substr(2, start.find('\n') - 2);
  if (line.ends_with('\r')) refuse("its #! line ends in CRLF; save it with LF line ends");
  std::string interpreter;
  std::istringstream(line) >> interpreter;
  if (!is_file(interpreter))
    refuse(fmt::format("its interpreter {} is missing", quote(interpreter)));
}

void hash_options(const Strategy& strategy, Hasher& hasher) {
  for (const auto& [key, value] : strategy.options) {
    if (key != "directory") hasher.add(fmt::format("{}:{}={}", value.size(), key, value));
  }
}

void load_plugin(Entrant& entrant) {
  Strategy& strategy = entrant.strategy;
  Hasher hasher;
  hasher.add_file(strategy.plugin);
  hash_options(strategy, hasher);
  entrant.hash = hasher.digest();
  strategy.plugin = fs::absolute(strategy.plugin);  // Or dlopen would search the library path.
  strategy.description = describe(strategy);
  if (strategy.name.empty()) strategy.name = strategy.description.name;
}

// A command runs under the exec plugin, but has a family and abilities of its own.
void load_command(const OutsideSolver& solver, Entrant& entrant) {
  Strategy& strategy = entrant.strategy;
  const fs::path directory = fs::absolute(solver.directory / ".");
  strategy.plugin = plugin_folder() / "any-exec.so";
  strategy.options = {{"directory", directory}};
  Hasher hasher;
  const fs::path program = find_program(solver.command.front(), directory);
  hasher.add_file(program);
  check_script(program);
  for (const std::string& argument : solver.command) {
    strategy.options.emplace_back("argument", argument);
    if (is_file(directory / argument)) hasher.add_file(directory / argument);  // Its script.
  }
  for (const std::string& line : solver.no_solution_lines) {
    strategy.options.emplace_back("no_solution", line);
  }
  hash_options(strategy, hasher);
  entrant.hash = hasher.add(solver.feeds_many ? "many" : "one").digest();
  strategy.description = {
      .name = strategy.name,
      .family = "command " + strategy.name,
      .formats = {std::string(solver.puzzle != nullptr ? solver.puzzle->facts().format : anything)},
      .tasks = solver.tasks.empty() ? std::vector{std::string(anything)} : solver.tasks};
  strategy.batches = solver.feeds_many;
}

}  // namespace

std::vector<std::string> bundled_names(const Puzzle& puzzle) {
  const std::string prefix = fmt::format("{}-", puzzle.facts().name);
  std::vector<std::string> names;
  for (const fs::directory_entry& file : fs::directory_iterator(plugin_folder())) {
    const std::string stem = file.path().stem();
    if (file.path().extension() == ".so" && stem.starts_with(prefix)) {
      names.push_back(stem.substr(prefix.size()));
    }
  }
  std::ranges::sort(names, {},
                    [](std::string_view name) { return std::pair(name != "naive", name); });
  return names;
}

Strategy bundled_strategy(const Puzzle& puzzle, std::string_view name) {
  const std::vector<std::string> names = bundled_names(puzzle);
  read_choice(fmt::format("{} strategy", puzzle.facts().name), name, {names.begin(), names.end()});
  return {.name = std::string(name),
          .plugin = plugin_folder() / fmt::format("{}-{}.so", puzzle.facts().name, name),
          .bundled = true};
}

std::vector<Entrant> bundled_entrants(const Puzzle& puzzle) {
  std::vector<Entrant> entrants;
  for (const std::string& name : bundled_names(puzzle)) {
    load_plugin(entrants.emplace_back(Entrant{.strategy = bundled_strategy(puzzle, name)}));
  }
  return entrants;
}

Entrant outside_entrant(const OutsideSolver& solver) {
  Entrant entrant{
      .strategy = {.name = solver.name.text, .plugin = solver.plugin, .options = solver.options},
      .outside = solver};
  solver.name.place.blame(
      [&] { solver.command.empty() ? load_plugin(entrant) : load_command(solver, entrant); });
  return entrant;
}

void check_starts(const Entrant& outsider, const CorpusSettings& corpus) {
  outsider.outside->name.place.blame(
      [&] { describe(outsider.strategy, &corpus.question, corpus.limits.for_worker()); });
}

std::optional<std::string> find_inability(const Strategy& strategy, const Question& question) {
  const PuzzleFacts& facts = question.puzzle->facts();
  if (!lists(strategy.description.formats, facts.format)) {
    return fmt::format("strategy {} does not take the format {}", quote(strategy.name),
                       facts.format);
  }
  if (!lists(strategy.description.tasks, question.task)) {
    return fmt::format("strategy {} does not do the task {} for {}", quote(strategy.name),
                       question.task, facts.name);
  }
  return std::nullopt;
}

std::vector<Strategy> opinion_givers(const std::vector<Entrant>& bundled,
                                     const Question& question) {
  std::vector<Strategy> givers;
  for (const Entrant& entrant : bundled) {
    if (!find_inability(entrant.strategy, question)) givers.push_back(entrant.strategy);
  }
  const std::vector<std::string_view>& order = question.puzzle->facts().opinion_order;
  std::ranges::stable_sort(givers, {}, [&](const Strategy& strategy) {
    return std::ranges::find(order, strategy.name) - order.begin();
  });
  return givers;
}

}  // namespace puzzlebench

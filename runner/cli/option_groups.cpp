#include "runner/cli/option_groups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/puzzle.hpp"

namespace puzzlebench {

void add_jobs(CLI::App& app, Typed& jobs) {
  add_text(app, "-j,--jobs", "N", jobs, "How many cores to use (default: all)");
}

static std::string puzzle_names() {
  std::vector<std::string_view> names;
  for (const Puzzle* puzzle : all_puzzles()) names.push_back(puzzle->facts().name);
  return fmt::format("{}", fmt::join(names, ", "));
}

void add_puzzle(CLI::App& app, std::string& puzzle, bool may_be_declared) {
  add_text(app, "PUZZLE", "", puzzle,
           "One of " + puzzle_names() +
               (may_be_declared ? "; or MANIFEST:NAME for a puzzle of your own" : ""))
      ->required();
}

void add_output(CLI::App& app, const std::vector<std::string_view>& formats, std::string& format,
                Typed& output) {
  add_text(app, "--format", fmt::format("{}", fmt::join(formats, "|")), format,
           "The form of the report (default: text)");
  add_text(app, "--output", "FILE", output, "Where to write it (default: standard output)");
}

std::array<CLI::Option*, 4> add_question(CLI::App& app, QuestionArguments& question) {
  return {
      add_text(
          app, "--task", "TASK", question.task,
          "What to find: `solve` for a solution (default), `count` for how many there are; in "
          "Minesweeper also `deduce` for the cells that are certain, or `probabilities` of mines"),
      add_text(app, "--limit", "N", question.limit,
               "Stop counting at this many solutions (default: 2)"),
      add_text(app, "--symbols", "MEANINGS", question.reading.symbols,
               "What a file's symbols mean, such as '.=0 ?=mine' or, for Sudoku, A-Z"),
      add_text(app, "--box", "HxW", question.reading.box,
               "The height and width of a Sudoku's boxes, such as 3x2")};
}

CLI::Option* add_no_solution(CLI::App& app, std::vector<std::string>& lines) {
  return add_list(app, "--no-solution", "LINE", lines,
                  "What the solver prints when there is no solution, if not 0; '' if it prints "
                  "nothing then; may be repeated");
}

void add_solvers(CLI::App& app, SolverArguments& given) {
  app.option_defaults()->group("In place of a manifest, with --puzzle");
  CLI::Option* const puzzle = add_text(app, "--puzzle", "PUZZLE", given.question.puzzle,
                                       "The puzzle that the files hold: " + puzzle_names());
  const auto [task, limit, symbols, box] = add_question(app, given.question);
  for (CLI::Option* option : {
           task,
           limit,
           symbols,
           box,
           add_list(
               app, "--command", "\"PROGRAM ARGS\"", given.commands,
               "A solver that is a program. It reads standard input and prints its answers, unless "
               "{input} and {output} among its arguments stand for files. May be repeated."),
           add_list(app, "--python", "FILE:FUNCTION", given.functions,
                    "A solver that is a Python function; may be repeated"),
           add_list(app, "--plugin", "FILE", given.plugins,
                    "A solver that is a shared library; may be repeated"),
           add_list(app, "--name", "NAME", given.names,
                    "What reports call a solver. Repeat it for several: the names go to the "
                    "commands first, then the functions, then the plugins."),
           add_text(app, "--feed", "one|many", given.feed,
                    "Whether a program gets one instance each time that it is started, or many "
                    "(default: one)"),
           add_no_solution(app, given.no_solution_lines),
           app.add_flag("--heuristic", given.heuristic,
                        "In `deduce`, let the solvers leave open cells that are certain"),
           add_text(app, "--time-limit", "TIME", given.time_limit,
                    "For each instance, such as 500ms (default: 10s)"),
           add_text(app, "--memory-limit", "SIZE", given.memory_limit,
                    "For each solver, such as 512MiB (default: 4GiB)"),
       }) {
    option->needs(puzzle);
  }
}

void add_family_options(CLI::App& app, std::map<std::string, std::string>& values) {
  app.option_defaults()->group(
      "Options of families (`puzzlebench list` shows which family takes which)");
  struct Meaning {
    FamilyOption::Type type{};
    std::map<std::string_view, std::string_view> help_by_puzzle;
  };
  std::map<std::string, Meaning> options;
  for (const Puzzle* puzzle : all_puzzles()) {
    for (const Family& family : puzzle->families()) {
      for (const FamilyOption& option : family.options) {
        Meaning& meaning = options[std::string(option.name)];
        meaning.type = option.type;
        meaning.help_by_puzzle.emplace(puzzle->facts().name, option.help);
      }
    }
  }
  const auto store = [&values](const std::string& name) {
    return [&values, name](const std::string& value) { values[name] = value; };
  };
  options.erase("size");
  add_value(app, "--size", "WxH", store("size"),
            "The width and height; for Sudoku one number, such as 16");
  add_value(app, "--box", "HxW", store("box"), "The height and width of a Sudoku's boxes");
  for (const auto& [name, meaning] : options) {
    std::string help;
    for (const auto& [puzzle, words] : meaning.help_by_puzzle)
      help += fmt::format("{}For {}: {}.", help.empty() ? "" : " ", puzzle, words);
    if (meaning.type == FamilyOption::Type::flag) {
      app.add_flag_callback("--" + name, [set = store(name)] { set("true"); }, help);
    } else {
      add_value(app, "--" + name, "N", store(name), help);
    }
  }
}

std::vector<CLI::Option*> add_gate(CLI::App& app, GateArguments& given, bool has_threshold) {
  std::vector options{
      add_text(app, "MANIFEST", "", given.manifest,
               "The file that names the corpora and your solvers"),
      add_list(app, "--corpus", "NAME", given.corpora, "Use only this corpus; may be repeated"),
      add_text(app, "--sample-time", "TIME", given.sample_time,
               "About how long each solver works in one timed round; a program gets four times "
               "this (default: 50ms)"),
      add_text(app, "-j,--jobs", "N", given.jobs,
               "How many cores check the answers (default: all)")};
  if (has_threshold) {
    options.push_back(add_text(app, "--threshold", "PERCENT", given.threshold,
                               "How much slower counts as a failure (default: 5%)"));
  }
  return options;
}

}  // namespace puzzlebench

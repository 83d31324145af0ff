// The whole command line is declared here, so that CLI11 is compiled once.
#include <CLI/CLI.hpp>
#include <functional>
#include <sstream>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/puzzle.hpp"
#include "runner/cli/commands.hpp"
#include "runner/plan/machine.hpp"

namespace puzzlebench {
namespace {

using Action = std::function<int()>;

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& placeholder,
                       std::function<void(const std::string&)> store, const std::string& help) {
  const auto callback = [store = std::move(store)](const CLI::results_t& values) {
    for (const std::string& value : values) store(value);
    return true;
  };
  return app.add_option(name, callback, help)->type_name(placeholder);
}

template <class Text>
CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& placeholder,
                      Text& target, const std::string& help) {
  return add_value(
      app, name, placeholder, [&target](const std::string& value) { target = value; }, help);
}

// An option takes one value each time it is given, so it cannot swallow the files after it.
CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& placeholder,
                      std::vector<std::string>& target, const std::string& help) {
  CLI::Option* const option = add_value(
      app, name, placeholder, [&target](const std::string& value) { target.push_back(value); },
      help);
  return option->get_positional() ? option->expected(1, -1)->allow_extra_args()
                                  : option->take_all();
}

void add_jobs(CLI::App& app, Typed& jobs) {
  add_text(app, "-j,--jobs", "N", jobs, "Cores to use (default: all that are allowed)");
}

void add_puzzle(CLI::App& app, std::string& puzzle) {
  add_text(app, "PUZZLE", "", puzzle, "One of those that `puzzlebench list` shows")->required();
}

std::array<CLI::Option*, 4> add_question(CLI::App& app, QuestionArguments& question) {
  return {add_text(app, "--task", "TASK", question.task,
                   "solve (default), count, deduce or probabilities"),
          add_text(app, "--limit", "N", question.limit, "Where a count stops (default: 2)"),
          add_text(app, "--symbols", "MEANINGS", question.reading.symbols,
                   "What a file's symbols mean, such as '.=0 ?=mine' or, for Sudoku, A-Z"),
          add_text(app, "--box", "HxW", question.reading.box,
                   "The height and width of a Sudoku's boxes, such as 3x2")};
}

CLI::Option* add_no_solution(CLI::App& app, std::vector<std::string>& lines) {
  return add_list(app, "--no-solution", "LINE", lines,
                  "What the solver prints in place of 0; '' if it gives no answer then");
}

void add_solvers(CLI::App& app, SolverArguments& given) {
  app.option_defaults()->group("Without a manifest");
  CLI::Option* const puzzle =
      add_text(app, "--puzzle", "PUZZLE", given.question.puzzle, "The puzzle that the files hold");
  const auto [task, limit, symbols, box] = add_question(app, given.question);
  for (CLI::Option* option : {
           task,
           limit,
           symbols,
           box,
           add_list(app, "--command", "\"PROGRAM ARGS\"", given.commands,
                    "A solver, whose arguments may hold {input} and {output}; may be repeated"),
           add_list(app, "--python", "FILE:FUNCTION", given.functions,
                    "A solver that is a Python function; may be repeated"),
           add_list(app, "--plugin", "FILE", given.plugins, "A solver plugin; may be repeated"),
           add_list(app, "--name", "NAME", given.names,
                    "Names the commands, then the functions, then the plugins; once for each"),
           add_text(app, "--feed", "one|many", given.feed,
                    "Instances for each run of a command (default: one)"),
           add_no_solution(app, given.no_solution_lines),
           app.add_flag("--heuristic", given.heuristic, "The solvers may miss certain cells"),
           add_text(app, "--time-limit", "TIME", given.time_limit, "Per instance (default: 10s)"),
           add_text(app, "--memory-limit", "SIZE", given.memory_limit,
                    "Per solver (default: 4GiB)"),
       }) {
    option->needs(puzzle);
  }
}

Action declare_init(CLI::App& app, const std::vector<std::string>& program) {
  app.description("Find out how your solver wants to be called, and print a manifest for it");
  app.footer(R"(The solver's command comes last, after --.

Examples:
  puzzlebench init sudoku -- python3 solver.py > bench.yaml
  puzzlebench init sudoku --name mine -- java -cp classes Solver > bench.yaml
  puzzlebench init sudoku -- solver.py:solve > bench.yaml)");
  auto given = std::make_shared<InitArguments>();
  add_puzzle(app, given->puzzle);
  add_list(app, "PROGRAM", "", given->words, "The command, or a Python FILE:FUNCTION");
  add_text(app, "--name", "NAME", given->name, "What reports call it");
  add_text(app, "--size", "N", given->size, "The side of the Sudoku grids to try (default: 9)");
  return [given, &program] {
    given->words.insert(given->words.end(), program.begin(), program.end());
    return init_command(*given);
  };
}

Action declare_run(CLI::App& app) {
  app.description("Solve corpora with several strategies, judge the answers and time them");
  app.footer(R"(Examples:
  puzzlebench run corpora/quick.yaml
  puzzlebench run corpora/full.yaml --strategy lanes --strategy bitmask --out out/nightly --resume
  puzzlebench run puzzles.txt --puzzle sudoku --command "python3 mine.py" --feed many)");
  auto given = std::make_shared<RunArguments>();
  add_list(app, "FILE", "", given->files, "Manifests or, with --puzzle, files of instances")
      ->required();
  add_text(app, "-o,--out", "DIR", given->out, "The run's directory (default: a new one in out/)");
  add_jobs(app, given->jobs);
  add_list(app, "--corpus", "NAME", given->corpora, "Run only this corpus; may be repeated");
  add_list(app, "--strategy", "NAME", given->strategies, "Run only this strategy; may be repeated");
  add_text(app, "--shard", "I/N", given->shard, "Do part I of N; `report` merges the parts");
  app.add_flag("--resume", given->resume, "Finish the run in --out")->needs("--out");
  app.add_flag("--verdicts-only", given->verdicts_only,
               "Leave out the timed rounds, and so the ranks");

  add_solvers(app, given->solvers);
  return [given] { return run_command(*given); };
}

Action declare_solve(CLI::App& app) {
  app.description("Print an answer to each instance, in order");
  app.footer(R"(Examples:
  puzzlebench solve sudoku puzzles.txt > solutions.txt
  puzzlebench solve sudoku --task count --limit 100 < puzzles.txt
  puzzlebench generate minesweeper --family expert | puzzlebench solve minesweeper)");
  auto given = std::make_shared<SolveArguments>();
  add_puzzle(app, given->question.puzzle);
  add_list(app, "FILE", "", given->files, "Files of instances (default: standard input)");
  add_text(app, "--strategy", "NAME", given->strategy, "A bundled strategy (default: the fastest)");
  add_question(app, given->question);
  add_jobs(app, given->jobs);
  add_text(app, "--time-limit", "TIME", given->time_limit,
           "Per instance, such as 2s (default: none)");
  app.add_flag("--heat-map", given->heat_map,
               "On a colour terminal, draw probabilities or certain cells");
  return [given] { return solve_command(*given); };
}

Action declare_check(CLI::App& app) {
  app.description("Judge a file of answers");
  app.footer(R"(Examples:
  puzzlebench check sudoku puzzles.txt solutions.txt
  ./my-solver < boards.txt | puzzlebench check minesweeper boards.txt -
  puzzlebench check bench.yaml:queens boards.txt answers.txt)");
  auto given = std::make_shared<CheckArguments>();
  add_puzzle(app, given->question.puzzle);
  add_text(app, "INSTANCES", "", given->instances, "A file, or - for standard input")->required();
  add_text(app, "ANSWERS", "", given->answers, "A file, or - for standard input")->required();
  add_question(app, given->question);
  add_jobs(app, given->jobs);
  add_no_solution(app, given->no_solution_lines);
  app.add_flag("--heuristic", given->heuristic, "The answers may miss certain cells");
  return [given] { return check_command(*given); };
}

void add_family_options(CLI::App& app, std::map<std::string, std::string>& values) {
  app.option_defaults()->group("Family options (`puzzlebench list` shows who takes which)");
  std::map<std::string, FamilyOption> options{
      {"size", {.help = "Width and height, as WxH; for Sudoku, the side"}},
      {"box", {.help = "The height and width of a Sudoku's boxes, as HxW"}}};
  for (const Puzzle* puzzle : all_puzzles()) {
    for (const Family& family : puzzle->families()) {
      for (const FamilyOption& option : family.options) options.emplace(option.name, option);
    }
  }
  for (const auto& [name, option] : options) {
    const auto store = [&values, name = name](const std::string& value) { values[name] = value; };
    if (option.type == FamilyOption::Type::flag) {
      app.add_flag_callback(
          "--" + name, [store] { store("true"); }, std::string(option.help));
    } else {
      add_value(app, "--" + name, "VALUE", store, std::string(option.help));
    }
  }
}

Action declare_generate(CLI::App& app) {
  app.description("Print seeded instances of a named family");
  app.footer(R"(Examples:
  puzzlebench generate sudoku --family minimal --count 1000 --seed 1
  puzzlebench generate roads --family braid --size 201x201
  puzzlebench generate bench.yaml:queens --count 10 --set n=12)");
  auto given = std::make_shared<GenerateArguments>();
  add_puzzle(app, given->puzzle);
  add_text(app, "--family", "NAME", given->family,
           "See `puzzlebench list`; required if there are several");
  add_text(app, "--count", "N", given->count, "How many (default: 1)");
  add_text(app, "--seed", "S", given->seed, "The same seed gives the same instances (default: 1)");
  add_jobs(app, given->jobs);
  add_text(app, "-o,--out", "DIR", given->out, "Write a file for each instance there");
  add_list(app, "--set", "NAME=VALUE", given->settings, "An option of any family; may be repeated");
  add_family_options(app, given->options);
  return [given] { return generate_command(*given); };
}

Action declare_list(CLI::App& app) {
  app.description("Show the puzzles, with their strategies and families");
  app.footer("Example:\n  puzzlebench list");
  return list_command;
}

Action declare_report(CLI::App& app) {
  app.description("Report on a run, and exit as it did; or on a history");
  app.footer(R"(Examples:
  puzzlebench report out/nightly
  puzzlebench report out/nightly --format json --output nightly.json
  puzzlebench report out/yesterday out/today --relative-to mine
  puzzlebench report out/study --format latex --output tables.tex --figures figures)");
  auto given = std::make_shared<ReportArguments>();
  add_list(app, "DIR", "", given->directories,
           "The directories of a run, its shards, or runs of other strategies")
      ->required();
  add_text(app, "--format", "FORMAT", given->format,
           "text (default), markdown, html, latex, junit, json or csv");
  add_text(app, "--output", "FILE", given->output, "Where to write (default: standard output)");
  add_text(app, "--relative-to", "STRATEGY", given->relative_to,
           "Give times against this one, not the best");
  add_text(app, "--figures", "DIR", given->figures,
           "Also write each chart there, as SVG, PDF and CSV");
  return [given] { return report_command(*given); };
}

std::vector<CLI::Option*> add_gate(CLI::App& app, GateArguments& given, bool has_threshold) {
  std::vector options{
      add_text(app, "MANIFEST", "", given.manifest, "The corpora, and the strategies of your own"),
      add_list(app, "--corpus", "NAME", given.corpora, "Use only this corpus; may be repeated"),
      add_text(app, "--sample-time", "TIME", given.sample_time,
               "The most that a side works in one round (default: 50ms)"),
      add_text(app, "-j,--jobs", "N", given.jobs, "Cores for checking answers (default: all)")};
  if (has_threshold) {
    options.push_back(add_text(app, "--threshold", "PERCENT", given.threshold,
                               "The slowdown that fails (default: 5%)"));
  }
  return options;
}

Action declare_compare(CLI::App& app) {
  app.description("Gate a candidate against a baseline, on answers and then on time");
  app.footer(R"(Examples:
  puzzlebench compare bench.yaml --against main
  puzzlebench compare bench.yaml --baseline bitmask --candidate ./libmine.so
  puzzlebench compare puzzles.txt --puzzle sudoku --baseline ./old --candidate "./new -x" --feed many
  puzzlebench compare --runs out/yesterday out/today --format markdown

Exit status: 0 pass, 1 fail, 2 bad usage or input, 3 inconclusive.)");
  auto given = std::make_shared<CompareArguments>();
  std::vector<CLI::Option*> paired_options = add_gate(app, given->gate, true);
  CLI::Option* const against = add_text(app, "--against", "COMMIT", given->against,
                                        "Compare the working tree with that commit");
  for (CLI::Option* side :
       {add_text(app, "--baseline", "A", given->baseline,
                 "A strategy's name, a command, a plugin file or a folder of plugins"),
        add_text(app, "--candidate", "B", given->candidate, "Likewise")}) {
    paired_options.push_back(side->excludes(against));
  }
  CLI::Option* const runs =
      app.add_option("--runs", given->runs, "Compare the answers of two runs, old and new")
          ->type_name("DIR")
          ->expected(2)
          ->excludes(against);
  for (CLI::Option* option : paired_options) runs->excludes(option);
  add_text(app, "--format", "FORMAT", given->format, "text (default), markdown, junit or json");
  add_text(app, "--output", "FILE", given->output, "Where to write (default: standard output)");
  add_text(app, "--markdown", "FILE", given->markdown, "Also write Markdown there");
  add_text(app, "--junit", "FILE", given->junit, "Also write JUnit XML there");
  add_solvers(app, given->solvers);
  // They serve the commands that --baseline and --candidate give, too.
  for (const char* name : {"--feed", "--no-solution"})
    app.get_option(name)->remove_needs(app.get_option("--puzzle"));
  return [given] { return compare_command(*given); };
}

Action declare_bisect(CLI::App& app) {
  app.description("Find the first commit at which your solver is wrong or slower");
  app.footer(R"(Example:
  puzzlebench bisect bench.yaml --good v1.0 --bad main

Exit status: 0 found, and the last line is its hash; 1 the bad commit is no worse;
2 bad usage or input; 3 it cannot be narrowed to one commit.)");
  auto given = std::make_shared<BisectArguments>();
  add_gate(app, given->gate, true).front()->required();
  add_text(app, "--good", "COMMIT", given->good, "One from before the fault")->required();
  add_text(app, "--bad", "COMMIT", given->bad, "One that has it (default: HEAD)");
  return [given] { return bisect_command(*given); };
}

Action declare_history(CLI::App& app) {
  app.description("Measure your solver at each commit that a history lacks, and show the trend");
  app.footer(R"(RANGE is as for `git rev-list`, and follows first parents.

Examples:
  puzzlebench history bench.yaml v1.0..main --out history
  puzzlebench history bench.yaml main --max-count=30 --out history
  puzzlebench report history --format html --output trend.html)");
  auto given = std::make_shared<HistoryArguments>();
  add_gate(app, given->gate, false).front()->required();
  add_list(app, "RANGE", "", given->range, "The commits");
  add_text(app, "-o,--out", "DIR", given->out, "The history's folder")->required();
  for (const std::string name : {"--max-count", "--since"}) {
    const auto pass_on = [given, name](const std::string& value) {
      given->range.emplace_back(name).append("=").append(value);
    };
    add_value(app, name, "VALUE", pass_on, "As for `git rev-list`");
  }
  return [given] { return history_command(*given); };
}

Action declare_micro(CLI::App& app) {
  app.description("Time a manifest's plugins under Google Benchmark, a whole corpus at a time");
  app.footer(R"(Google Benchmark's flags are passed on, among them:
  --benchmark_list_tests  --benchmark_filter=REGEX  --benchmark_min_time=SECONDS
  --benchmark_repetitions=N  --benchmark_enable_random_interleaving
  --benchmark_format=console|json|csv  --benchmark_out=FILE

Examples:
  puzzlebench micro corpora/quick.yaml --benchmark_filter=lanes
  puzzlebench micro corpora/quick.yaml --benchmark_repetitions=10 --benchmark_out=new.json)");
  auto manifest = std::make_shared<std::string>();
  add_text(app, "MANIFEST", "", *manifest, "The corpora and strategies")->required();
  app.allow_extras();
  return [manifest, &app] { return micro_command(*manifest, app.remaining()); };
}

Action declare_shrink(CLI::App& app) {
  app.description("Reduce each failure of a run to a small instance that fails the same way");
  app.footer("Example:\n  puzzlebench shrink out/nightly");
  auto directory = std::make_shared<std::string>();
  add_text(app, "DIR", "", *directory, "The run's directory, or one folder in its failures/")
      ->required();
  return [directory] { return shrink_command(*directory); };
}

}  // namespace

int dispatch(int count, const char* const* words) {
  CLI::App app("Solves puzzle corpora in parallel, cross-checks the answers and reports timings.",
               "puzzlebench");
  app.set_version_flag("--version", harness_build());
  app.require_subcommand(1);
  app.footer(R"(Examples:
  puzzlebench init sudoku -- python3 solver.py > bench.yaml
  puzzlebench run bench.yaml
  puzzlebench generate sudoku --family hard --count 5 | puzzlebench solve sudoku
  puzzlebench run --help

Exit status: 0 fine, 1 a strategy failed or regressed, 2 bad usage or input,
3 a claim is unconfirmed or a comparison inconclusive, 130 interrupted.)");

  // CLI11 would read a solver's arguments such as [a,b] as lists.
  const auto* const end = words + count;
  const bool is_init = count > 1 && words[1] == std::string_view("init");
  const auto* const dashes = is_init ? std::find(words, end, std::string_view("--")) : end;
  const std::vector<std::string> program(dashes == end ? end : dashes + 1, end);

  const std::pair<const char*, std::function<Action(CLI::App&)>> declarations[] = {
      {"init", [&](CLI::App& own) { return declare_init(own, program); }},
      {"run", declare_run},
      {"solve", declare_solve},
      {"check", declare_check},
      {"generate", declare_generate},
      {"list", declare_list},
      {"report", declare_report},
      {"compare", declare_compare},
      {"bisect", declare_bisect},
      {"history", declare_history},
      {"micro", declare_micro},
      {"shrink", declare_shrink}};
  std::map<std::string_view, Action> commands;
  std::vector<std::string_view> names;
  for (const auto& [name, declare] : declarations) {
    commands[name] = declare(*app.add_subcommand(name));
    names.emplace_back(name);
  }
  if (count > 1 && words[1][0] != '-' && !commands.contains(words[1])) {
    throw InputError(unknown_name("command", words[1], names));
  }
  try {
    app.parse(static_cast<int>(dashes - words), words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_standard_output(text.str());
    return exit_fine;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see --help)");
  }
  return commands.at(app.get_subcommands().front()->get_name())();
}

}  // namespace puzzlebench

// Declares each subcommand, and runs the one that was typed.
#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/option_groups.hpp"
#include "runner/plan/machine.hpp"

namespace puzzlebench {
namespace {

using Action = std::function<int()>;

Action declare_init(CLI::App& app, const std::vector<std::string>& program) {
  app.description("Find out how your solver wants to be called, and print a manifest for it");
  app.footer(R"(The solver's command comes last, after `--`.

Examples:
  puzzlebench init sudoku -- python3 solver.py > bench.yaml
  puzzlebench init sudoku --name mine -- java -cp classes Solver > bench.yaml
  puzzlebench init sudoku -- solver.py:solve > bench.yaml)");
  auto given = std::make_shared<InitArguments>();
  add_puzzle(app, given->puzzle);
  add_list(app, "PROGRAM", "", given->words,
           "Your solver's command, or FILE:FUNCTION for a Python function");
  add_text(app, "--name", "NAME", given->name, "What reports call the solver");
  add_text(app, "--size", "N", given->size, "Try Sudoku grids of N by N cells (default: 9)");
  return [given, &program] {
    given->words.insert(given->words.end(), program.begin(), program.end());
    return init_command(*given);
  };
}

Action declare_run(CLI::App& app) {
  app.description("Run solvers on corpora, check their answers and time them");
  app.footer(R"(Examples:
  puzzlebench run bench.yaml
  puzzlebench run bench.yaml --strategy mine --out out/nightly --resume
  puzzlebench run puzzles.txt --puzzle sudoku --command "python3 mine.py" --feed many)");
  auto given = std::make_shared<RunArguments>();
  add_list(app, "FILE", "", given->files, "Manifests or, with --puzzle, files of instances")
      ->required();
  add_text(app, "-o,--out", "DIR", given->out,
           "The folder in which to store the run (default: a new one in out/)");
  add_jobs(app, given->jobs);
  add_list(app, "--corpus", "NAME", given->corpora, "Run only this corpus; may be repeated");
  add_list(app, "--strategy", "STRATEGY", given->strategies,
           "Run only this strategy; may be repeated");
  add_text(app, "--shard", "I/N", given->shard,
           "Do only part I of N, such as 1/4; `report` merges the parts");
  app.add_flag("--resume", given->resume, "Finish the interrupted run that is stored in --out")
      ->needs("--out");
  app.add_flag("--verdicts-only", given->verdicts_only,
               "Check the answers, but do not time or rank the solvers");

  add_solvers(app, given->solvers);
  return [given] { return run_command(*given); };
}

Action declare_solve(CLI::App& app) {
  app.description("Solve instances with a bundled solver, and print the answers in order");
  app.footer(R"(Examples:
  puzzlebench solve sudoku puzzles.txt > solutions.txt
  puzzlebench solve sudoku --task count --limit 100 < puzzles.txt
  puzzlebench generate minesweeper --family expert | puzzlebench solve minesweeper)");
  auto given = std::make_shared<SolveArguments>();
  add_puzzle(app, given->question.puzzle);
  add_list(app, "FILE", "", given->files, "Files of instances (default: standard input)");
  add_text(app, "--strategy", "STRATEGY", given->strategy,
           "A bundled strategy (default: the fastest)");
  add_question(app, given->question);
  add_jobs(app, given->jobs);
  add_text(app, "--time-limit", "TIME", given->time_limit,
           "For each instance, such as 2s (default: none)");
  app.add_flag("--heat-map", given->heat_map,
               "On a colour terminal, draw probabilities or certain cells");
  return [given] { return solve_command(*given); };
}

Action declare_check(CLI::App& app) {
  app.description("Check a file of answers against the file of their instances");
  app.footer(R"(Examples:
  puzzlebench check sudoku puzzles.txt solutions.txt
  ./my-solver < boards.txt | puzzlebench check minesweeper boards.txt -
  puzzlebench check bench.yaml:queens boards.txt answers.txt)");
  auto given = std::make_shared<CheckArguments>();
  add_puzzle(app, given->question.puzzle, true);
  add_text(app, "INSTANCES", "", given->instances, "The file of instances, or - for standard input")
      ->required();
  add_text(app, "ANSWERS", "", given->answers, "The file of their answers, or - for standard input")
      ->required();
  add_question(app, given->question);
  add_jobs(app, given->jobs);
  add_no_solution(app, given->no_solution_lines);
  app.add_flag("--heuristic", given->heuristic,
               "In `deduce`, let the answers leave open cells that are certain");
  return [given] { return check_command(*given); };
}

Action declare_generate(CLI::App& app) {
  app.description("Print random instances of a puzzle");
  app.footer(R"(Examples:
  puzzlebench generate sudoku --family minimal --count 1000 --seed 1
  puzzlebench generate roads --family braid --size 201x201
  puzzlebench generate bench.yaml:queens --count 10 --set n=12)");
  auto given = std::make_shared<GenerateArguments>();
  add_puzzle(app, given->puzzle, true);
  add_text(app, "--family", "FAMILY", given->family,
           "The kind of instance, from `puzzlebench list`; needed unless the puzzle has only one");
  add_text(app, "--count", "N", given->count, "How many instances (default: 1)");
  add_text(app, "--seed", "S", given->seed, "The same seed gives the same instances (default: 1)");
  add_jobs(app, given->jobs);
  add_text(app, "-o,--out", "DIR", given->out,
           "Write each instance to a file of its own in this folder");
  add_list(app, "--set", "NAME=VALUE", given->settings,
           "Set a family's option by its name, as a puzzle of your own needs; may be repeated");
  add_family_options(app, given->options);
  return [given] { return generate_command(*given); };
}

Action declare_list(CLI::App& app) {
  app.description("Show the puzzles, their bundled solvers and their families of instances");
  app.footer("Example:\n  puzzlebench list");
  return list_command;
}

Action declare_report(CLI::App& app) {
  app.description("Show a stored run or history, as text or in another format");
  app.footer(R"(For a run, the exit status is the one that the run had.

Examples:
  puzzlebench report out/nightly
  puzzlebench report out/nightly --format json --output nightly.json
  puzzlebench report out/yesterday out/today --relative-to mine
  puzzlebench report out/study --format latex --output tables.tex --figures figures)");
  auto given = std::make_shared<ReportArguments>();
  add_list(app, "DIR", "", given->directories,
           "The folder of a run or a history. Several are merged: the parts of one run, or runs of "
           "different strategies on the same corpora.")
      ->required();
  add_output(app, report_formats, given->format, given->output);
  add_text(app, "--relative-to", "STRATEGY", given->relative_to,
           "Give times as multiples of this strategy's, not of the fastest one's");
  add_text(app, "--figures", "DIR", given->figures,
           "Also write each chart to this folder, as SVG, PDF and CSV");
  return [given] { return report_command(*given); };
}

Action declare_compare(CLI::App& app) {
  app.description("Fail if a new version of a solver is wrong, or slower than the old one");
  app.footer(R"(Give --against, or --baseline and --candidate, or --runs. With --puzzle, a file
of instances takes the place of the manifest.

Examples:
  puzzlebench compare bench.yaml --against main
  puzzlebench compare bench.yaml --baseline bitmask --candidate ./libmine.so
  puzzlebench compare puzzles.txt --puzzle sudoku --baseline ./old --candidate "./new -x" --feed many
  puzzlebench compare --runs out/yesterday out/today --format markdown

Exit status:
  0  pass
  1  fail
  2  bad usage or input
  3  inconclusive)");
  auto given = std::make_shared<CompareArguments>();
  std::vector<CLI::Option*> paired_options = add_gate(app, given->gate, true);
  CLI::Option* const against =
      add_text(app, "--against", "COMMIT", given->against,
               "Compare your solvers as they are now with those of this git commit");
  for (CLI::Option* side :
       {add_text(app, "--baseline", "OLD", given->baseline,
                 "The old version: a strategy's name, a command, a plugin or a folder of plugins"),
        add_text(app, "--candidate", "NEW", given->candidate,
                 "The new version, in any of the same forms")}) {
    paired_options.push_back(side->excludes(against));
  }
  CLI::Option* const runs =
      app.add_option("--runs", given->runs,
                     "Compare only the answers, of the runs that are stored in these two folders")
          ->type_name("OLD NEW")
          ->expected(2)
          ->excludes(against);
  for (CLI::Option* option : paired_options) runs->excludes(option);
  add_output(app, compare_formats, given->format, given->output);
  add_text(app, "--markdown", "FILE", given->markdown,
           "Also write the report to this file as Markdown");
  add_text(app, "--junit", "FILE", given->junit, "Also write the report to this file as JUnit XML");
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

Exit status:
  0  the commit was found, and the last line is its hash
  1  the --bad commit is no worse than the --good one
  2  bad usage or input
  3  the search could not be narrowed to one commit)");
  auto given = std::make_shared<BisectArguments>();
  add_gate(app, given->gate, true).front()->required();
  add_text(app, "--good", "COMMIT", given->good, "A commit from before the fault")->required();
  add_text(app, "--bad", "COMMIT", given->bad, "A commit that has the fault (default: HEAD)");
  return [given] { return bisect_command(*given); };
}

Action declare_history(CLI::App& app) {
  app.description("Measure your solver at a range of commits, and show the trend");
  app.footer(R"(Commits that --out already holds are not measured again.

Examples:
  puzzlebench history bench.yaml v1.0..main --out history
  puzzlebench history bench.yaml main --max-count=30 --out history
  puzzlebench report history --format html --output trend.html)");
  auto given = std::make_shared<HistoryArguments>();
  add_gate(app, given->gate, false).front()->required();
  add_list(app, "RANGE", "", given->range,
           "The commits, as for `git rev-list --first-parent`, such as v1.0..main");
  add_text(app, "-o,--out", "DIR", given->out, "The folder in which the measurements are kept")
      ->required();
  const auto for_git = [given](const char* flag) {
    return [given, flag](const std::string& value) { given->range.push_back(flag + value); };
  };
  add_value(app, "--max-count", "N", for_git("--max-count="), "Only the newest N commits");
  add_value(app, "--since", "DATE", for_git("--since="),
            "Only commits after this date, such as '2 weeks ago'");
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
  add_text(app, "MANIFEST", "", *manifest, "The file that names the corpora and the plugins")
      ->required();
  app.allow_extras();
  return [manifest, &app] { return micro_command(*manifest, app.remaining()); };
}

Action declare_shrink(CLI::App& app) {
  app.description("Reduce each failure of a run to a small instance that fails the same way");
  app.footer("Example:\n  puzzlebench shrink out/nightly");
  auto directory = std::make_shared<std::string>();
  add_text(app, "DIR", "", *directory, "The folder of a stored run, or one folder in its failures/")
      ->required();
  return [directory] { return shrink_command(*directory); };
}

constexpr auto program_notes = R"(Description:
An instance is one problem, such as a Sudoku grid, and a corpus is a named list
of them. A strategy is a solver, bundled or your own. A manifest is a YAML file
that names corpora and strategies; `init` writes a first one for your solver.

Examples:
  puzzlebench init sudoku -- python3 solver.py > bench.yaml
  puzzlebench run bench.yaml
  puzzlebench generate sudoku --family hard --count 5 | puzzlebench solve sudoku
  puzzlebench run --help

Exit status:
  0    all is well
  1    a strategy failed or got slower
  2    bad usage or input
  3    an answer could not be confirmed, or a comparison was inconclusive
  130  interrupted

See also:
The manual, in /usr/share/doc/puzzlebench, or in share/doc/puzzlebench under
the folder that you installed into.)";

// `solver` is the command that follows `init --`. It has to outlive the actions.
std::map<std::string_view, Action> declare_program(CLI::App& app,
                                                   const std::vector<std::string>& solver) {
  app.name("puzzlebench");
  app.description("Check the answers of puzzle solvers, and time them fairly");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", harness_build(), "Show the version");
  app.require_subcommand(1);
  app.footer(program_notes);
  const std::pair<const char*, std::function<Action(CLI::App&)>> declarations[] = {
      {"init", [&](CLI::App& own) { return declare_init(own, solver); }},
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
  for (const auto& [name, declare] : declarations)
    commands[name] = declare(*app.add_subcommand(name));
  return commands;
}

}  // namespace

Usage program_usage() {
  CLI::App app;
  const std::vector<std::string> no_solver;
  declare_program(app, no_solver);
  return usage_of(app);
}

int dispatch(int count, const char* const* words) {
  // CLI11 would read a solver's arguments such as [a,b] as lists.
  const auto* const end = words + count;
  const bool is_init = count > 1 && words[1] == std::string_view("init");
  const auto* const dashes = is_init ? std::find(words, end, std::string_view("--")) : end;
  const std::vector<std::string> solver(dashes == end ? end : dashes + 1, end);

  CLI::App app;
  const std::map<std::string_view, Action> commands = declare_program(app, solver);
  if (count > 1 && words[1][0] != '-' && !commands.contains(words[1])) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    throw InputError(unknown_name("command", words[1], names));
  }
  try {
    app.parse(static_cast<int>(dashes - words), words);
  } catch (const CLI::CallForVersion&) {
    write_standard_output(harness_build() + '\n');
    return exit_fine;
  } catch (const CLI::CallForHelp&) {
    const CLI::App& asked = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    write_standard_output(
        help_text(usage_of(asked),
                  &asked == &app ? app.get_name() : app.get_name() + ' ' + asked.get_name()));
    return exit_fine;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see --help)");
  }
  return commands.at(app.get_subcommands().front()->get_name())();
}

}  // namespace puzzlebench

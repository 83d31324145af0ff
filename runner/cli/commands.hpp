// The subcommands. Each returns its exit status, or throws InputError or Halted. Values arrive as
// they were typed, because CLI11 reads "010" as eight and "-1" as 2^64 - 1.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/instance_parser.hpp"

namespace puzzlebench {

enum ExitStatus {
  exit_fine = 0,
  exit_failed = 1,
  exit_bad_input = 2,
  exit_inconclusive = 3,
  exit_interrupted = 130,
};

using Typed = std::optional<std::string>;

struct QuestionArguments {
  std::string puzzle;
  std::string task = "solve";
  Typed limit;
  ReadingOptions reading;
};

// In place of a manifest.
struct SolverArguments {
  QuestionArguments question;
  std::vector<std::string> commands, functions, plugins, names, no_solution_lines;
  std::string feed = "one";
  bool heuristic = false;
  Typed time_limit, memory_limit;
};

struct RunArguments {
  std::vector<std::string> files, corpora, strategies;
  Typed out, jobs, shard;
  bool resume = false, verdicts_only = false;
  SolverArguments solvers;
};

struct InitArguments {
  std::string puzzle;
  Typed name, size;
  std::vector<std::string> words;
};

struct SolveArguments {
  QuestionArguments question;
  std::vector<std::string> files;
  Typed strategy, jobs, time_limit;
  bool heat_map = false;
};

struct CheckArguments {
  QuestionArguments question;
  std::string instances, answers;
  std::vector<std::string> no_solution_lines;
  bool heuristic = false;
  Typed jobs;
};

struct GenerateArguments {
  std::string puzzle, family;
  std::string count = "1";
  std::string seed = "1";
  Typed jobs;
  std::map<std::string, std::string> options;
  std::vector<std::string> settings;  // More options, each as NAME=VALUE.
  Typed out;
};

inline const std::vector<std::string_view> report_formats{"text",  "markdown", "html", "latex",
                                                          "junit", "json",     "csv"};
inline const std::vector<std::string_view> compare_formats{"text", "markdown", "junit", "json"};

struct ReportArguments {
  std::vector<std::string> directories;
  std::string format = "text";
  Typed output, figures, relative_to;
};

// What `compare`, `bisect` and `history` share.
struct GateArguments {
  Typed manifest, jobs;
  std::vector<std::string> corpora;
  std::string threshold = "5%";
  std::string sample_time = "50ms";
};

struct CompareArguments {
  GateArguments gate;
  Typed baseline, candidate, against;
  SolverArguments solvers;
  std::vector<std::string> runs;  // In place of all the above: none, or two.
  std::string format = "text";
  Typed output, markdown, junit;
};

struct BisectArguments {
  GateArguments gate;
  std::string good, bad = "HEAD";
};

struct HistoryArguments {
  GateArguments gate;
  std::vector<std::string> range;
  std::string out;
};

int init_command(const InitArguments& arguments);
int run_command(const RunArguments& arguments);
int solve_command(const SolveArguments& arguments);
int check_command(const CheckArguments& arguments);
int generate_command(const GenerateArguments& arguments);
int list_command();
int report_command(const ReportArguments& arguments);
int compare_command(const CompareArguments& arguments);
int bisect_command(const BisectArguments& arguments);
int history_command(const HistoryArguments& arguments);
int micro_command(const std::string& manifest, const std::vector<std::string>& flags);
int shrink_command(const std::string& directory);

// Parses the command line and runs the subcommand that it names.
int dispatch(int count, const char* const* words);

}  // namespace puzzlebench

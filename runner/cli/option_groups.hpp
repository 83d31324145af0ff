// The options that several subcommands take, and those that come from the puzzles.
#pragma once

#include <array>

#include "runner/cli/commands.hpp"
#include "runner/cli/parameters.hpp"

namespace puzzlebench {

void add_jobs(CLI::App& app, Typed& jobs);
void add_puzzle(CLI::App& app, std::string& puzzle, bool may_be_declared = false);
void add_output(CLI::App& app, const std::vector<std::string_view>& formats, std::string& format,
                Typed& output);
std::array<CLI::Option*, 4> add_question(CLI::App& app, QuestionArguments& question);
CLI::Option* add_no_solution(CLI::App& app, std::vector<std::string>& lines);
void add_solvers(CLI::App& app, SolverArguments& given);
void add_family_options(CLI::App& app, std::map<std::string, std::string>& values);

// The first that it returns is the manifest.
std::vector<CLI::Option*> add_gate(CLI::App& app, GateArguments& given, bool has_threshold);

}  // namespace puzzlebench

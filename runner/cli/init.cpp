#include <unistd.h>

#include "core/base/files.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/init/fit.hpp"
#include "runner/plan/registry.hpp"
#include "runner/strategy/typed_command.hpp"

namespace puzzlebench {
namespace {

Command command_of(const std::vector<std::string>& words) {
  if (words.empty()) throw InputError("init needs a program, as in: init sudoku -- ./solver");
  if (words.size() > 1) return {.words = words};
  if (words.front().find(".py:") != std::string::npos) return Command::of_function(words.front());
  if (words.front().ends_with(".py") && access(words.front().c_str(), R_OK) == 0 &&
      access(words.front().c_str(), X_OK) != 0) {
    return {.words = {"python3", words.front()}};
  }
  std::error_code not_a_path;
  return {.words = std::filesystem::exists(words.front(), not_a_path)
                       ? words
                       : split_command(words.front())};
}

}  // namespace

int init_command(const InitArguments& arguments) {
  const Puzzle& puzzle = find_puzzle(arguments.puzzle);
  const Command typed = command_of(arguments.words);
  const std::vector<std::string> taken = bundled_names(puzzle);
  const std::string name = arguments.name.value_or(telling_names({typed}, taken).front());
  if (name.empty() || std::ranges::count(taken, name) > 0) {
    throw InputError("--name cannot be empty, or that of a bundled strategy");
  }
  std::optional<uint64_t> size;
  if (arguments.size) {
    if (puzzle.facts().wider_format.empty()) throw InputError("--size is for Sudoku only");
    size = read_whole("--size", *arguments.size, 1);
  }
  halt_on_interrupt();
  const Fit fit = fit_program(puzzle, typed, size);
  exit_on_interrupt();
  if (fit.command) write_standard_output(manifest_text(fit, puzzle, name));
  for (const std::string& line : describe_fit(fit)) say(line);
  return fit.command ? exit_fine : exit_failed;
}

}  // namespace puzzlebench

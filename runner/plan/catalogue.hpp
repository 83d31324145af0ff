// Finds strategies, bundled or from outside, and asks their plugins what they do.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/plan/manifest.hpp"
#include "runner/supervise/strategy.hpp"

namespace puzzlebench {

// A strategy as a run knows it.
struct Entrant {
  Strategy strategy;
  std::optional<OutsideSolver> outside;
  std::string hash;  // Of its files and options.
  bool may_time_out = false;

  const std::string& name() const { return strategy.name; }
  bool is_command() const { return outside && !outside->command.empty(); }
};

// By name, with `naive` first.
std::vector<std::string> bundled_names(const Puzzle& puzzle);

// Not yet described. Throws InputError if the puzzle has none of that name.
Strategy bundled_strategy(const Puzzle& puzzle, std::string_view name);

// These load plugins in workers, and throw InputError.
std::vector<Entrant> bundled_entrants(const Puzzle& puzzle);
Entrant outside_entrant(const OutsideSolver& solver);

// Loads each puzzle's bundled strategies once, and only if they are asked for.
class Bundle {
 public:
  const std::vector<Entrant>& of(const Puzzle& puzzle) {
    if (!entrants_.contains(&puzzle)) entrants_[&puzzle] = bundled_entrants(puzzle);
    return entrants_[&puzzle];
  }

 private:
  std::map<const Puzzle*, std::vector<Entrant>> entrants_;
};

// Has the solver made ready for the corpus once, so that it cannot decline in mid-run.
void check_starts(const Entrant& outsider, const CorpusSettings& corpus);

// "strategy 'x' does not do the task count for sudoku", or nothing if it does.
std::optional<std::string> find_inability(const Strategy& strategy, const Question& question);

// Those of `bundled` that can answer the question, strongest first.
std::vector<Strategy> opinion_givers(const std::vector<Entrant>& bundled, const Question& question);

}  // namespace puzzlebench

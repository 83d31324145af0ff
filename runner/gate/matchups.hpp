// Works out which strategies meet on which corpus, from what was typed for the two sides.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/gate/rounds.hpp"
#include "runner/plan/plan.hpp"

namespace puzzlebench {

// One group. A side may lack the strategy.
using Matchup = Sides<std::optional<Entrant>>;

struct Fixture {
  Corpus corpus;  // With no entrants, and every bundled strategy that can give an opinion.
  std::vector<Matchup> matchups;
};

struct Schedule {
  std::vector<Fixture> fixtures;
  std::vector<std::string> idle_corpora;  // Those with no matchup.
  std::vector<std::string> absentees;     // "mine on hard": what two folders both lack.
};

// In a folder of plugins, or in a build folder.
std::vector<std::filesystem::path> plugin_files(std::filesystem::path folder);

// A side is a strategy's name, a plugin file or a folder of plugins. No `corpora` means all.
// Throws InputError, also if there is nothing to compare.
Schedule make_schedule(const Manifest& manifest, const Sides<std::string>& typed,
                       const std::vector<std::string>& corpora);

}  // namespace puzzlebench

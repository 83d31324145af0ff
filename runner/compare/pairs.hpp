// Works out which strategies meet on which corpus, from what was typed for the two sides.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "results/gate/rounds.hpp"
#include "runner/plan/plan.hpp"

namespace puzzlebench {

// The two sides of a group, as positions among a corpus's strategies. A side may lack the strategy.
using Pair = Sides<std::optional<size_t>>;

struct PairedPlan {
  Plan plan;
  std::map<std::string, std::vector<Pair>> pairs;  // By the name of a corpus.
  std::vector<std::string> notes;                  // On what was left out.
  std::set<std::string> may_be_new;  // Such a strategy is new if its baseline answers nothing.
};

// In a folder of plugins, or in a build folder.
std::vector<std::filesystem::path> plugin_files(std::filesystem::path folder);

// A side is a strategy's name, a plugin file, a folder of plugins or a command, which gets `like`'s
// convention. No `corpora` means all. Throws InputError, also if there is nothing to compare.
PairedPlan plan_pairs(const Manifest& manifest, const Sides<std::string>& typed,
                      const std::vector<std::string>& corpora, const Command& like);

}  // namespace puzzlebench

#include "runner/cli/named_puzzle.hpp"

#include "runner/plan/builds.hpp"
#include "runner/plan/registry.hpp"

namespace puzzlebench {

NamedPuzzle::NamedPuzzle(const std::string& typed) {
  if (typed.find_first_of(":./") == std::string::npos) {
    puzzle_ = &find_puzzle(typed);
    return;
  }
  std::error_code absent;
  const size_t colon = std::filesystem::exists(typed, absent) ? typed.npos : typed.rfind(':');
  manifest_ = load_puzzles(typed.substr(0, colon));
  if (colon == std::string::npos && manifest_.puzzles.size() != 1) {
    throw InputError(typed + ": it does not declare exactly one puzzle; write MANIFEST:PUZZLE");
  }
  puzzle_ = colon == std::string::npos ? manifest_.puzzles.front().get()
                                       : manifest_.find_puzzle(typed.substr(colon + 1)).get();
}

std::vector<Strategy> NamedPuzzle::opinion_givers() const {
  std::vector<Strategy> givers = StrategyRegistry().opinion_givers(*puzzle_);
  for (const Declaration& declaration : manifest_.declarations) {
    if (declaration.name.text != puzzle_->facts().reference) continue;
    Builds().run(declaration);
    givers.push_back(resolve(declaration));
    givers.back().is_reference = true;
  }
  return givers;
}

}  // namespace puzzlebench

#pragma once

#include <cstdint>
#include <optional>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/referee/any_candidates.hpp"

namespace puzzlebench::sudoku {

// What a search is to do.
struct Quest {
  uint64_t limit;
  Random* random = nullptr;             // Tries digits in a random order, and not a rising one.
  AnyGrid* first_solution = nullptr;    // Gets its cells, if there is one.
  std::optional<uint64_t> max_guesses;  // By default, about a tenth of a second's worth.
};

struct Findings {
  bool settled = true;  // False if the guesses ran out; `count` is then only a lower bound.
  uint64_t count = 0;   // min(solutions, limit)
  uint64_t guesses = 0;
};

// The referee's own search.
Findings search(const AnyGrid& givens, const Quest& quest);
Findings search(const Candidates& start, const Quest& quest);
Findings search(AnyCandidates start, const Quest& quest);

}  // namespace puzzlebench::sudoku

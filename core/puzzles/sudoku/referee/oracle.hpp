#pragma once

#include <cstdint>
#include <optional>

#include "core/base/random.hpp"
#include "core/puzzles/sudoku/referee/candidates.hpp"

namespace puzzlebench::sudoku {

struct Findings {
  bool settled = true;  // False if the guesses ran out; `count` is then only a lower bound.
  uint64_t count = 0;   // min(solutions, limit)
  uint64_t guesses = 0;
  std::optional<Candidates> first_solution;
};

// The referee's own search. It tries digits in rising order, or in a random one if given `random`.
Findings search(const Candidates& start, uint64_t limit, Random* random = nullptr);

}  // namespace puzzlebench::sudoku

// The steps that the generators are made of. A *truth* is a draft with all its mines known.
#pragma once

#include "core/base/random.hpp"
#include "core/puzzles/minesweeper/referee/draft.hpp"

namespace puzzlebench::minesweeper {

// Puts mines on that share of the board, among its covered cells and as far as they go.
void plant(Draft& truth, double density, Random& random);

// A board with the truth's total, on which each safe cell shows its clue with the chance `reveal`.
Draft reveal_at_random(const Draft& truth, double reveal, Random& random);

size_t random_position(const Draft& draft, Random& random);

}  // namespace puzzlebench::minesweeper

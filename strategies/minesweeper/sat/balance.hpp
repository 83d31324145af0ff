// Moves a placement of the clues towards the total, one component at a time.
//
// In one formula, a total at its very limit is a pigeonhole problem that clause learning does not
// finish. But components share no clue, so each can be pushed to its own limit in a formula of its
// own, and if they all get there and the total is still out of reach, there is no placement.
#pragma once

#include <cstdint>
#include <vector>

#include "core/sdk/strategy.hpp"
#include "strategies/minesweeper/sat/problem.hpp"

namespace puzzlebench::minesweeper {

// What a model says of a cell. It is *fixed* if it is known to be the same in all models.
struct CellValue {
  bool is_mine;
  bool is_fixed;
};

// Makes `excess` fewer of the cells mines, or fewer of them safe, or comes as close as it can.
// Returns false only if no placement of the clues gets that far, or time is up.
bool shed(const Problem& problem, sdk::Job& job, bool mines, size_t excess,
          std::vector<CellValue>& cells);

}  // namespace puzzlebench::minesweeper

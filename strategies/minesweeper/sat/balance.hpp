// Moves a placement of the clues towards the total, one region at a time.
//
// In one formula, a total at its very limit is a pigeonhole problem that clause learning does not
// finish. So each region gets a formula of its own, with the cells around it held as they are. A
// region that is a whole component shares no clue with the rest: if all components reach their
// limit and the total is still out of reach, there is no placement.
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

// Tries to make at least `excess` fewer of the cells mines or, if `mines` is false, safe. The clues
// stay met. Returns false only if no placement of the clues gets that far, or time is up.
bool shed(const Problem& problem, sdk::Job& job, bool mines, size_t excess,
          std::vector<CellValue>& cells);

}  // namespace puzzlebench::minesweeper

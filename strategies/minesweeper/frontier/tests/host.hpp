// The built plugin, asked about one board at a time.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/host/in_process_solver.hpp"
#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/model/probabilities.hpp"

namespace puzzlebench::minesweeper::frontier {

using Reply = InProcessSolver::Reply;

class Host : public InProcessSolver {
 public:
  Host(const char* task, uint64_t limit, std::vector<const char*> options = {})
      : InProcessSolver("minesweeper-frontier", {.task = task,
                                                 .limit = limit,
                                                 .witnesses = limit > 1 ? 2U : 1U,
                                                 .options = std::move(options)}) {}

  Reply ask(const std::string& instance) {
    const Board board(instance);
    const bool is_analysis = settings().task == probabilities_task;
    return InProcessSolver::ask(
        {instance, is_analysis ? probabilities_slot_size(board) : board.rows.size()});
  }
};

}  // namespace puzzlebench::minesweeper::frontier

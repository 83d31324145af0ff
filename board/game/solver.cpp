#include "board/game/solver.hpp"

#include <future>
#include <stdexcept>
#include <string>

#include "core/host/in_process_solver.hpp"
#include "core/puzzles/sudoku/puzzle.hpp"

namespace puzzlebench::board {
namespace {

// The window stands still while the solver works, so that must have an end.
constexpr std::chrono::seconds solver_patience{5};

InProcessSolver::Reply count_to_two(const PuzzleFacts& facts, std::string_view instance) {
  InProcessSolver solver(std::string(facts.name) + '-' + std::string(facts.default_strategy),
                         {.task = "count", .limit = 2});
  auto running = std::async(std::launch::async, [&] {
    return solver.ask({.instance = instance, .slot_size = sudoku::cell_count});
  });
  const bool timed_out = running.wait_for(solver_patience) == std::future_status::timeout;
  solver.set_stop(timed_out);
  InProcessSolver::Reply reply = running.get();
  if (reply.status == PB_ANSWERED) return reply;
  throw std::runtime_error(timed_out ? "it ran out of time"
                                     : "it gave no answer. " + solver.message());
}

}  // namespace

Solutions find_solutions(const sudoku::Grid& grid) {
  const Puzzle& puzzle = sudoku::puzzle();
  const std::string_view instance = sudoku::text_of(grid);
  const InProcessSolver::Reply reply = count_to_two(puzzle.facts(), instance);
  if (reply.count == 0) return {0, std::nullopt};
  if (reply.witnesses.empty()) throw std::runtime_error("it gave a count but no solution");
  if (const auto fault = puzzle.find_fault(instance, reply.witnesses.front())) {
    throw std::runtime_error("its answer is wrong: " + *fault);
  }
  return {reply.count, sudoku::grid_of(reply.witnesses.front())};
}

}  // namespace puzzlebench::board

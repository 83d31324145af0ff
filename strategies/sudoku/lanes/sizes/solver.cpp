#include "strategies/sudoku/lanes/sizes/solver.hpp"

#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

// Tuned on minimal 16x16 puzzles, on unique 25x25 ones, and on random ones of 25x25 and 36x36 with
// about the share of givens that is hardest. A small tree is soon searched, so beliefs do not repay
// their cost. In a very large one, dives are all the hope there is.
constexpr Schedule schedule_for(Shape shape) {
  if (shape.side() <= 16) return {.probes = {8}, .head_start = 2000, .dive = 200, .proof = 400};
  if (shape.side() <= 25) return {.probes = {32, 96}, .dive = 200, .proof = 400, .believes = true};
  return {.probes = {32, 32}, .dive = 400, .proof = 50, .believes = true};
}

}  // namespace

Solver::Solver(SimdTarget target, Shape shape, uint64_t limit, uint32_t witnesses, Effort& effort)
    : mark_(mark_of(shape)),
      text_size_(shape.cell_count() + mark_.size()),
      schedule_(schedule_for(shape)),
      kernels_(kernels_for(target, upright(shape))),
      layout_(shape, kernels_.packing),
      prover_(kernels_, layout_, {limit, witnesses, static_cast<size_t>(shape.cell_count())},
              effort),
      diver_(prover_),
      target_(target) {}

const Solutions* Solver::solve(std::string_view instance, StopFlag& stop) {
  prover_.start(instance.data());
  for (const int leaves : schedule_.probes) {
    if (leaves == 0) break;
    if (prover_.run(leaves, stop)) return &prover_.found();
    if (prover_.found().count == 0) prover_.restart();
  }
  if (prover_.run(schedule_.head_start, stop)) return &prover_.found();
  return take_turns(stop);
}

const Solutions* Solver::take_turns(StopFlag& stop) {
  bool is_solvable = false;
  for (int64_t turn = 0; stop == 0; ++turn) {
    if (!is_solvable && prover_.found().count == 0) {
      if (dive(turn, stop)) return &diver_.found();
      is_solvable = diver_.found().count > 0;
      // Solutions lie in clusters, so one who has met several is the better placed to count.
      if (diver_.found().count > 1) std::swap(prover_, diver_);
    }
    if (prover_.run(schedule_.proof * (turn + 1), stop)) return &prover_.found();
  }
  return nullptr;
}

bool Solver::dive(int64_t turn, StopFlag& stop) {
  diver_.start_from(prover_);
  if (!schedule_.believes) return diver_.run(schedule_.dive, stop);
  if (!beliefs_) beliefs_.emplace(target_, layout_);
  beliefs_->reset(turn);
  return diver_.run(schedule_.dive, stop, &*beliefs_);
}

}  // namespace puzzlebench::sudoku::lanes::sizes

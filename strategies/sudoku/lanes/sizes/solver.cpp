#include "strategies/sudoku/lanes/sizes/solver.hpp"

#include <utility>

#include "strategies/sudoku/lanes/sizes/learner.hpp"

namespace puzzlebench::sudoku::lanes::sizes {
namespace {

constexpr int probes = 2;
constexpr int probe_leaves = 32;
constexpr int prover_leaves = 200;
constexpr int small_prover_leaves = 800;
constexpr int diver_leaves = 100;
constexpr int eager = 16;
constexpr int dive_period = 8;
constexpr int learner_from = 16;
constexpr int learner_period = 16;
constexpr int learner_conflicts = 200;

}  // namespace

Solver::Solver(SimdTarget target, Shape shape, uint64_t limit, uint32_t witnesses, Effort& effort)
    : target_(target),
      shape_(shape),
      mark_(mark_of(shape)),
      kernels_(kernels_for(target, upright(shape))),
      layout_(shape, kernels_.packing),
      goal_{limit, witnesses, static_cast<size_t>(shape.cell_count())},
      prover_(kernels_, layout_, goal_, effort),
      diver_(kernels_, layout_, goal_, effort) {}

const Solutions* Solver::solve(std::string_view instance, StopFlag& stop) {
  prover_.start(instance.data());
  for (int probe = 0; probe < probes; ++probe) {
    if (prover_.run(probe_leaves, stop)) return &prover_.found();
    if (prover_.found().count == 0) prover_.restart();
  }
  return take_turns(instance, stop);
}

const Solutions* Solver::take_turns(std::string_view instance, StopFlag& stop) {
  std::optional<Learner> learner;
  diver_.forget();
  for (int64_t turn = 0; stop == 0; ++turn) {
    if (prover_.found().count + diver_.found().count == 0 &&
        (turn < eager || shape_.side() > 25 || turn % int(dive_period) == 0)) {
      if (dive(turn, stop)) return &diver_.found();
      if (diver_.found().count > 1) std::swap(prover_, diver_);
    }
    if (prover_.run(shape_.side() <= 16 ? small_prover_leaves : prover_leaves, stop)) {
      return &prover_.found();
    }
    if (turn >= learner_from && turn % int(learner_period) == 0 && prover_.found().count < 2) {
      if (!learner) learner.emplace(shape_, root_of(instance), goal_);
      if (learner->run(learner_conflicts, stop)) return &(learned_ = learner->found());
    }
  }
  return nullptr;
}

std::vector<Digits> Solver::root_of(std::string_view instance) {
  Node root = layout_.make_node();
  uint64_t rounds = 0;
  kernels_.parse(layout_, instance.data(), root);
  kernels_.settle(layout_.shape(), root, root, rounds);
  std::vector<Digits> cells(shape_.cell_count());
  for (int cell = 0; cell < shape_.cell_count(); ++cell) {
    cells[cell] = layout_.get(root, layout_.spot_of_cell(cell));
  }
  return cells;
}

bool Solver::dive(uint64_t number, StopFlag& stop) {
  diver_.start_from(prover_);
  if (shape_.side() <= 16) return diver_.run(diver_leaves, stop);
  if (!beliefs_) beliefs_.emplace(target_, layout_);
  beliefs_->reset(number);
  return diver_.run(diver_leaves, stop, &*beliefs_);
}

}  // namespace puzzlebench::sudoku::lanes::sizes

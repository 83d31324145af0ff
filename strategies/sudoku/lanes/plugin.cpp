// Sudoku by depth-first search in SIMD vectors, and counting without a search.
//
// Method: rounds of deduction (rules-inl.hpp) until a node is solved, dead or stuck, then a two-way
// guess (choice-inl.hpp). Many puzzles are searched together, a node to a lane (batch/). A few are
// searched one by one, each across a whole vector (lone/). Where many solutions are to be counted,
// the counter (counter/) takes over. docs/maintainers/sudoku-lanes.md has the overview. Grids of
// other sizes than 9x9 have a solver of their own (sizes/).
//
// Sources: reasoning on triads, and the rule that a triad holds exactly three digits, follow Tom
// Dillon's tdoku. gertqin's sudoku-solver also puts a puzzle in each lane.
//
// Invariant: the nodes on a puzzle's stack partition the solutions that are not yet counted, and
// the order of its solutions depends on nothing but the puzzle.
//
// Worst case: time exponential in the blanks, as for any backtracking. At 9x9, memory is fixed.
#include <cstring>
#include <memory>

#include "core/sdk/strategy.hpp"
#include "core/simd/dispatch.hpp"
#include "strategies/sudoku/lanes/batch/scheduler.hpp"
#include "strategies/sudoku/lanes/sizes/solver.hpp"

namespace puzzlebench::sudoku::lanes {
namespace {

class Lanes {
 public:
  static constexpr sdk::About about{.name = "lanes",
                                    .family = "lanes",
                                    .formats = {classic_format, any_size_format},
                                    .counters = {"guesses", "rounds", "blocks"}};

  explicit Lanes(const pb_config& config, SimdTarget target = chosen_simd_target())
      : target_(target), claims_(target, config, effort_), scheduler_(target, claims_, effort_) {}

  void solve_batch(const pb_batch& batch) {
    effort_ = {};
    uint32_t other_sizes = 0;
    for (const pb_span text : std::span(batch.instances, batch.n)) {
      other_sizes |= text.size ^ cell_count;
    }
    other_sizes == 0 ? solve_classic(batch, 0, batch.n) : solve_mixed(batch);
    batch.counters[0] += effort_.guesses;
    batch.counters[1] += effort_.rounds;
    batch.counters[2] += effort_.blocks;
  }

 private:
  void solve_classic(pb_batch batch, uint32_t first, uint32_t end) {
    batch.n = end - first;
    batch.instances += first;
    batch.slots += first;
    batch.claims += first;
    claims_.begin(batch);
    scheduler_.solve();
  }

  void solve_mixed(const pb_batch& batch) {
    for (uint32_t first = 0; first < batch.n;) {
      uint32_t end = first;
      while (end < batch.n && batch.instances[end].size == cell_count) ++end;
      if (end > first) solve_classic(batch, first, end);
      if (end < batch.n) solve_other_size(batch, end);
      first = end + 1;
    }
  }

  void solve_other_size(const pb_batch& batch, uint32_t puzzle) {
    const std::string_view instance(reinterpret_cast<const char*>(text_in(batch, puzzle)),
                                    batch.instances[puzzle].size);
    if (!other_size_ || !other_size_->takes(instance)) {
      other_size_ = std::make_unique<sizes::Solver>(
          target_, shape_of(instance), claims_.goal().limit(), claims_.wanted_witnesses(), effort_);
    }
    const sizes::Solutions* const found =
        *batch.stop == 0 ? other_size_->solve(instance, *batch.stop) : nullptr;
    if (found == nullptr) {
      batch.claims[puzzle] = {.status = PB_STOPPED};
      return;
    }
    std::memcpy(slot_in(batch, puzzle, 0), found->witnesses.data(),
                found->witness_count() * found->witness_size);
    batch.claims[puzzle] = {found->count, PB_ANSWERED, found->witness_count()};
  }

  SimdTarget target_;
  Effort effort_;
  Claims claims_;
  Scheduler scheduler_;
  std::unique_ptr<sizes::Solver> other_size_;  // For the last shape that was not 9x9.
};

}  // namespace
}  // namespace puzzlebench::sudoku::lanes

PB_EXPORT_STRATEGY(puzzlebench::sudoku::lanes::Lanes)

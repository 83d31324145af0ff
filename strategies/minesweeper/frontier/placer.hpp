// The tasks `solve` and `count`: runs the stages in turn and gives the host its answer. Solving is
// counting with a limit of 1.
//
// Invariant: a stage either settles the board, with a proof, or adds nothing to the Job. Only the
// last two have no limit on their work.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/sdk/strategy.hpp"
#include "strategies/minesweeper/frontier/assignment.hpp"
#include "strategies/minesweeper/frontier/compiler.hpp"
#include "strategies/minesweeper/frontier/relaxation.hpp"
#include "strategies/minesweeper/frontier/repair.hpp"
#include "strategies/minesweeper/frontier/search.hpp"
#include "strategies/minesweeper/frontier/tally.hpp"

namespace puzzlebench::minesweeper::frontier {

// In the order of the plugin's counters.
enum class Stage { rules, search, repair, twins, tables, bound, bands, branch };

class Placer {
 public:
  // The stages before `start` settle nothing.
  Placer(Assignment& assignment, Search& search, Compiler& compiler, Tally& tally, Stage start)
      : assignment_(assignment),
        search_(search),
        compiler_(compiler),
        tally_(tally),
        start_(start) {}

  // Takes an assignment that has just been reset. Returns the stage that settled the board.
  Stage run(sdk::Job& job);

 private:
  std::optional<Stage> search_and_repair(sdk::Job& job, Effort effort);
  bool offer_placement(sdk::Job& job);
  bool count_by_tables(sdk::Job& job, int64_t ceiling);
  bool count_by_patient_tables(sdk::Job& job);
  bool reach_limit_by_bands(sdk::Job& job);
  void count_by_branching(sdk::Job& job);
  std::optional<uint64_t> count_completions(int64_t ceiling, Effort effort);
  void answer_from_tally(sdk::Job& job, uint64_t placements);
  void add_witness(sdk::Job& job, std::span<const Value> values, int32_t mines, Fill fill) const;
  const Grid& grid() const { return assignment_.grid(); }

  Assignment& assignment_;
  Search& search_;
  Compiler& compiler_;
  Tally& tally_;
  Stage start_;
  Repair repair_{assignment_};
  Relaxation relaxation_{assignment_};
  std::vector<Value> known_;  // A placement that meets the total, or empty.
};

}  // namespace puzzlebench::minesweeper::frontier

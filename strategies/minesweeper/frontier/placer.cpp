#include "strategies/minesweeper/frontier/placer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "strategies/minesweeper/frontier/bound.hpp"
#include "strategies/minesweeper/frontier/branch.hpp"
#include "strategies/minesweeper/frontier/twins.hpp"

namespace puzzlebench::minesweeper::frontier {
namespace {

// Rows that stay open between pinned ones. Taller bands count more placements and cost more.
constexpr std::array band_heights{1, 3, 6};

constexpr int iterations_before_tables = 1000;

}  // namespace

Stage Placer::run(sdk::Job& job) {
  const Effort effort(job);
  known_.clear();
  const bool may_search = start_ == Stage::rules || start_ == Stage::bands;
  if (may_search) {
    const auto stage = search_and_repair(job, effort.limited_to(search_.quick_allowance()));
    if (stage) return *stage;
  }
  if (start_ <= Stage::tables) {
    assignment_.reset();
    if (count_by_tables(job, Compiler::quick)) return Stage::tables;
  }
  if (start_ <= Stage::bound && known_.empty()) {
    const Outcome outcome = place_by_bound(assignment_, relaxation_, search_, repair_, effort);
    if (outcome == Outcome::none) return Stage::bound;
    if (outcome == Outcome::found && offer_placement(job)) return Stage::bound;
  }
  if (reach_limit_by_bands(job)) return Stage::bands;
  if (start_ <= Stage::tables && count_by_patient_tables(job)) return Stage::tables;
  if (may_search && known_.empty()) {
    assignment_.reset();
    if (const auto stage = search_and_repair(job, effort)) return *stage;
    if (reach_limit_by_bands(job)) return Stage::bands;
  }
  count_by_branching(job);
  return Stage::branch;
}

// Returns the stage that settled the board, if one did.
std::optional<Stage> Placer::search_and_repair(sdk::Job& job, Effort effort) {
  const bool is_placed = assignment_.trail().size() == grid().frontier().size();
  Stage stage = is_placed ? Stage::rules : Stage::search;
  search_.reset();
  const Outcome outcome = search_.run(effort);
  if (outcome == Outcome::none) return stage;
  if (outcome == Outcome::undecided) return std::nullopt;
  if (!grid().frontier_totals().contains(assignment_.mines())) {
    stage = Stage::repair;
    if (!repair_.run(0, effort)) return std::nullopt;
  }
  if (!offer_placement(job)) return std::nullopt;
  return job.limit() > 1 ? Stage::twins : stage;
}

// Takes the placement in assignment_. Answers, and returns true, if its trades reach the limit.
bool Placer::offer_placement(sdk::Job& job) {
  const int32_t mines = assignment_.mines();
  if (job.limit() == 1) {
    add_witness(job, assignment_.values(), mines, Fill::from_start);
    return true;
  }
  known_ = assignment_.values();
  const Trades trades = count_trades(grid(), known_, mines, job.limit());
  if (trades.placements < job.limit()) return false;
  add_witness(job, known_, mines, Fill::from_start);
  if (trades.pair) std::swap(known_[trades.pair->first], known_[trades.pair->second]);
  add_witness(job, known_, mines, Fill::from_end);
  job.add_unwritten_solutions(trades.placements);
  return true;
}

bool Placer::count_by_tables(sdk::Job& job, int64_t ceiling) {
  const std::optional<uint64_t> placements = count_completions(ceiling, Effort(job));
  if (placements) answer_from_tally(job, *placements);
  return placements.has_value();
}

// At an extreme total, the cells that the relaxation fixes can make a wide board narrow.
bool Placer::count_by_patient_tables(sdk::Job& job) {
  assignment_.reset();
  if (grid().has_total()) {
    relaxation_.reset();
    if (!relaxation_.tighten(iterations_before_tables, Effort(job))) return true;
  }
  return count_by_tables(job, Compiler::patient);
}

// No clue sees across two rows, so pinning pairs of rows to the known placement cuts the board into
// narrow bands. Their count is a lower bound.
bool Placer::reach_limit_by_bands(sdk::Job& job) {
  if (known_.empty()) return false;
  for (const int32_t height : band_heights) {
    assignment_.reset();
    for (const Cell cell : grid().frontier()) {
      const int32_t row = (cell - grid().margin()) / grid().stride();
      if (row % (height + 2) < height || !assignment_.is_open(cell)) continue;
      assignment_.assign(literal(cell, known_[cell] == Value::mine));
    }
    const uint64_t placements = count_completions(Compiler::quick, Effort(job)).value_or(0);
    if (placements < job.limit()) continue;
    answer_from_tally(job, placements);
    return true;
  }
  return false;
}

void Placer::count_by_branching(sdk::Job& job) {
  const Effort effort(job);
  if (!assignment_.reset() || !assignment_.probe(effort)) return;
  relaxation_.reset();
  while (branch_to_placement(assignment_, relaxation_, effort)) {
    const int32_t mines = assignment_.mines();
    const uint64_t fillings = free_fillings(grid(), mines);
    add_witness(job, assignment_.values(), mines, Fill::from_start);
    if (fillings > 1 && job.solutions() < job.limit()) {
      add_witness(job, assignment_.values(), mines, Fill::from_end);
      job.add_unwritten_solutions(fillings - 2);
    }
    if (job.solutions() == job.limit() || !assignment_.refute_decision()) return;
  }
}

// Gives nothing if what assignment_ leaves open is too wide.
std::optional<uint64_t> Placer::count_completions(int64_t ceiling, Effort effort) {
  if (!assignment_.propagate() || !assignment_.probe(effort)) return 0;
  const Outcome outcome = compiler_.compile(ceiling, effort);
  if (outcome == Outcome::none) return 0;
  if (outcome == Outcome::undecided || !tally_.run(effort)) return std::nullopt;
  return tally_.placements();
}

void Placer::answer_from_tally(sdk::Job& job, uint64_t placements) {
  known_ = assignment_.values();
  for (const Fill fill : {Fill::from_start, Fill::from_end}) {
    if (job.solutions() == std::min(placements, job.limit())) return;
    const int32_t mines = assignment_.mines() + tally_.extract(fill, known_);
    add_witness(job, known_, mines, fill);
  }
  job.add_unwritten_solutions(placements - 2);
}

// Counts one placement, and writes it if the host wants it.
void Placer::add_witness(sdk::Job& job, std::span<const Value> values, int32_t mines,
                         Fill fill) const {
  const std::span<char> slot = job.add_solution();
  if (!slot.empty()) grid().write(values, mines, fill, slot);
}

}  // namespace puzzlebench::minesweeper::frontier

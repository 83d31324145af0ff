// The default Minesweeper strategy: a series of stages, cheapest first.
//
//   rules    grid.hpp      one-clue rules on the whole board
//   search   search.hpp    meets the clues, one component at a time
//   repair   repair.hpp    moves that placement to the total
//   twins    twins.hpp     counts the placements that follow from a known one
//   tables   tally.hpp     counts exactly, if the board is narrow (compiler.hpp)
//   bound    bound.hpp     refutes or reaches an extreme total by linear programming
//   bands    this file     counts the placements that keep some rows of a known one
//   branch   branch.hpp    lists every placement
//
// Invariant: a stage either settles the board, with a proof, or leaves it to the next. Only the
// last has no limit on its work, and it takes exponential time at worst. The task `probabilities`
// has tables alone (chances.hpp), and refuses a board that is too wide for them.
#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/model/probabilities.hpp"
#include "core/sdk/strategy.hpp"
#include "strategies/minesweeper/frontier/bound.hpp"
#include "strategies/minesweeper/frontier/branch.hpp"
#include "strategies/minesweeper/frontier/chances.hpp"
#include "strategies/minesweeper/frontier/compiler.hpp"
#include "strategies/minesweeper/frontier/twins.hpp"

namespace puzzlebench::minesweeper::frontier {
namespace {

// In the order of Frontier::about.counters.
enum class Stage { rules, search, repair, twins, tables, bound, bands, branch };
constexpr size_t conflicts_counter = 8;

// Pairs of states that one attempt at the tables may try.
struct TableBudget {
  int64_t base;
  int64_t per_cell;
};

constexpr TableBudget quick_tables{20'000, 200};
constexpr std::array patient_tables{TableBudget{1'000'000, 200}, TableBudget{30'000'000, 200}};

// Rows that the bands stage leaves open between pinned ones, in the order in which it tries them.
constexpr std::array band_heights{1, 3, 6};

// The option `start` names a stage that must do the work: those before it settle nothing.
struct Options {
  Stage start = Stage::rules;
  bool sweep_only = false;

  explicit Options(const pb_config& config) {
    for (const char* const* option = config.options; option && *option; option += 2) {
      const std::string setting = std::string(option[0]) + '=' + option[1];
      if (setting == "start=tables") {
        start = Stage::tables;
      } else if (setting == "start=bound") {
        start = Stage::bound;
      } else if (setting == "start=bands") {
        start = Stage::bands;
      } else if (setting == "start=branch") {
        start = Stage::branch;
      } else if (setting == "order=sweep") {
        sweep_only = true;
      } else {
        throw std::invalid_argument(
            "frontier's options are start (tables, bound, bands or branch) and order (sweep)");
      }
    }
  }
};

class Frontier {
 public:
  static constexpr sdk::About about{
      .name = "frontier",
      .family = "frontier",
      .formats = {"minesweeper/1"},
      .tasks = {"solve", "count", "probabilities"},
      .counters = {"settled_by_rules", "settled_by_search", "settled_by_repair", "settled_by_twins",
                   "settled_by_tables", "settled_by_bound", "settled_by_bands", "settled_by_branch",
                   "conflicts"}};

  explicit Frontier(const pb_config& config)
      : options_(config), wants_probabilities_(config.task == probabilities_task) {}

  void solve(sdk::Job& job) {
    const uint64_t conflicts_before = search_.conflicts();
    try {
      const std::optional<Stage> stage = settle(job);
      if (stage) {
        job.add_to_counter(static_cast<size_t>(*stage), 1);
      } else {
        job.give_up(PB_UNSUPPORTED,
                    "the board is too wide to count: its clues interlock over too large an area");
      }
    } catch (const Stopped&) {
      job.give_up(PB_STOPPED, "time is up");
    }
    job.add_to_counter(conflicts_counter, search_.conflicts() - conflicts_before);
  }

 private:
  std::optional<Stage> settle(sdk::Job& job) {
    const Board board(job.instance());
    if (!grid_.load(board, Effort(job)) || !assignment_.reset()) return Stage::rules;
    return wants_probabilities_ ? find_probabilities(board, job) : find_placements(job);
  }

  Stage find_placements(sdk::Job& job) {
    const Effort effort(job);
    const Stage start = options_.start;
    has_known_ = false;
    if (start == Stage::rules || start == Stage::bands) {
      Stage stage =
          assignment_.trail().size() == grid_.frontier().size() ? Stage::rules : Stage::search;
      if (search(effort) == Outcome::none) return stage;
      if (!grid_.frontier_totals().contains(assignment_.mines())) stage = Stage::repair;
      if (repair_.run(effort) && offer_placement(job))
        return job.limit() > 1 ? Stage::twins : stage;
    }
    if (start <= Stage::tables && count_by_tables(job, {&quick_tables, 1})) return Stage::tables;
    if (start <= Stage::bound && !has_known_) {
      const Outcome outcome = place_by_bound(assignment_, relaxation_, search_, repair_, effort);
      if (outcome == Outcome::none) return Stage::bound;
      if (outcome == Outcome::found && offer_placement(job)) return Stage::bound;
    }
    if (has_known_ && reach_limit_by_bands(job)) return Stage::bands;
    if (start <= Stage::tables && count_by_tables(job, patient_tables)) return Stage::tables;
    count_by_branching(job);
    return Stage::branch;
  }

  std::optional<Stage> find_probabilities(const Board& board, sdk::Job& job) {
    const Effort effort(job);
    Outcome outcome = assignment_.probe(effort) ? compile(patient_tables, effort) : Outcome::none;
    if (outcome == Outcome::found) outcome = chances_.compute(board, effort);
    if (outcome == Outcome::found) chances_.write(board, assignment_, job.add_solution());
    if (outcome != Outcome::undecided) return Stage::tables;
    // A board that is too wide to count may still be easy to refute.
    assignment_.reset();
    if (search(effort.limited_to(std::ssize(grid_.frontier()))) == Outcome::none)
      return Stage::search;
    return std::nullopt;
  }

  Outcome search(Effort effort) {
    search_.reset();
    return search_.run(effort);
  }

  // Takes the placement in assignment_. Answers, and returns true, if its trades reach the limit.
  bool offer_placement(sdk::Job& job) {
    const int32_t mines = assignment_.mines();
    if (job.limit() == 1) {
      add_witness(job, assignment_.values(), mines, Fill::from_start);
      return true;
    }
    known_ = assignment_.values();
    has_known_ = true;
    const Trades trades = count_trades(grid_, known_, mines, job.limit());
    if (trades.placements < job.limit()) return false;
    add_witness(job, known_, mines, Fill::from_start);
    if (trades.pair) std::swap(known_[trades.pair->first], known_[trades.pair->second]);
    add_witness(job, known_, mines, Fill::from_end);
    job.add_unwritten_solutions(trades.placements);
    return true;
  }

  Outcome compile(std::span<const TableBudget> budgets, Effort effort) {
    for (const auto [base, per_cell] : budgets) {
      for (const Order order : {Order::tree, Order::sweep}) {
        if (order == Order::tree && options_.sweep_only) continue;
        const int64_t pairs = base + per_cell * std::ssize(grid_.frontier());
        const Outcome outcome = compiler_.compile(order, effort.limited_to(pairs));
        if (outcome != Outcome::undecided) return outcome;
      }
    }
    return Outcome::undecided;
  }

  // Counts the completions of assignment_, unless they are too wide.
  std::optional<uint64_t> tally(std::span<const TableBudget> budgets, Effort effort) {
    if (!assignment_.propagate() || !assignment_.probe(effort)) return 0;
    const Outcome outcome = compile(budgets, effort);
    if (outcome == Outcome::none) return 0;
    if (outcome == Outcome::undecided || !tally_.run(effort)) return std::nullopt;
    return tally_.placements();
  }

  void answer_from_tally(sdk::Job& job, uint64_t placements) {
    known_ = assignment_.values();
    for (const Fill fill : {Fill::from_start, Fill::from_end}) {
      if (job.solutions() == std::min(placements, job.limit())) return;
      add_witness(job, known_, assignment_.mines() + tally_.extract(fill, known_), fill);
    }
    job.add_unwritten_solutions(placements - 2);
  }

  bool count_by_tables(sdk::Job& job, std::span<const TableBudget> budgets) {
    assignment_.reset();
    const std::optional<uint64_t> placements = tally(budgets, Effort(job));
    if (placements) answer_from_tally(job, *placements);
    return placements.has_value();
  }

  // No clue sees across two rows, so pinning pairs of rows to a known placement cuts the board
  // into narrow bands. Their count is a lower bound.
  bool reach_limit_by_bands(sdk::Job& job) {
    for (const int32_t height : band_heights) {
      assignment_.reset();
      for (const Cell cell : grid_.frontier()) {
        const int32_t row = (cell - grid_.margin()) / grid_.stride();
        if (row % (height + 2) < height || !assignment_.is_open(cell)) continue;
        assignment_.assign(literal(cell, known_[cell] == Value::mine));
      }
      const uint64_t placements = tally({patient_tables.data(), 1}, Effort(job)).value_or(0);
      if (placements < job.limit()) continue;
      answer_from_tally(job, placements);
      return true;
    }
    return false;
  }

  void count_by_branching(sdk::Job& job) {
    const Effort effort(job);
    if (!assignment_.reset() || !assignment_.probe(effort)) return;
    relaxation_.reset();
    while (branch_to_placement(assignment_, relaxation_, effort)) {
      const int32_t mines = assignment_.mines();
      const uint64_t fillings = free_fillings(grid_, mines);
      add_witness(job, assignment_.values(), mines, Fill::from_start);
      if (fillings > 1 && job.solutions() < job.limit()) {
        add_witness(job, assignment_.values(), mines, Fill::from_end);
        job.add_unwritten_solutions(fillings - 2);
      }
      if (job.solutions() == job.limit() || !assignment_.refute_decision()) return;
    }
  }

  // Counts one placement, and writes it if the host wants it.
  void add_witness(sdk::Job& job, std::span<const Value> values, int32_t mines, Fill fill) const {
    const std::span<char> slot = job.add_solution();
    if (!slot.empty()) grid_.write(values, mines, fill, slot);
  }

  Options options_;
  bool wants_probabilities_;
  Grid grid_;
  Assignment assignment_{grid_};
  Search search_{assignment_};
  Repair repair_{assignment_};
  Relaxation relaxation_{assignment_};
  Compiler compiler_{assignment_};
  Tally tally_{compiler_.circuit()};
  Chances chances_{compiler_.circuit(), tally_};
  std::vector<Value> known_;  // A placement, if has_known_.
  bool has_known_ = false;
};

}  // namespace
}  // namespace puzzlebench::minesweeper::frontier

PB_EXPORT_STRATEGY(puzzlebench::minesweeper::frontier::Frontier)

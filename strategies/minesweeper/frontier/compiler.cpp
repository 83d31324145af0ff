#include "strategies/minesweeper/frontier/compiler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/random.hpp"
#include "strategies/minesweeper/frontier/twins.hpp"

namespace puzzlebench::minesweeper::frontier {
namespace {

// Enough at the first attempt for most scattered boards up to 100x100.
constexpr int64_t least_allowance = 20'000;
constexpr int64_t allowance_per_cell = 150;

// Makes a sweep finish its table before it starts on a clue that no join has touched.
constexpr float untouched_penalty = 1e25F;

// A seed scales each clue's cost by up to one more than this. On 100 scattered 50x50 boards the
// slowest exact count took half as long with 3 as with 1, and a third as long as with 8.
constexpr float disturbance = 3;

// Compiling a state takes about as long as this many products of doubles.
constexpr int64_t products_per_state = 400;
constexpr int max_improvements = 12;

// On a larger board every order is unlucky somewhere.
constexpr size_t max_cells_to_improve = 20'000;

}  // namespace

Outcome Compiler::compile(int64_t ceiling, Effort effort) {
  allowance_ = least_allowance + allowance_per_cell * std::ssize(assignment_.grid().frontier());
  for (uint64_t seed = 0;; ++seed) {
    for (const bool is_sweep : {false, true}) {
      if (sweep_only_ && !is_sweep) continue;
      const Outcome outcome = attempt({is_sweep, seed}, effort);
      if (outcome != Outcome::undecided) return outcome;
    }
    if (2 * allowance_ > ceiling) return Outcome::undecided;
    allowance_ = std::min(4 * allowance_, ceiling);
  }
}

void Compiler::improve(int64_t product_cost, Effort effort) {
  if (circuit_.cells.size() > max_cells_to_improve) return;
  Order best = order_;
  int64_t least_products = circuit_.products();
  const int64_t products_per_attempt = products_per_state * circuit_.size() / product_cost;
  Order next = order_;
  for (int tries = 1; tries <= max_improvements && least_products > tries * products_per_attempt;
       ++tries) {
    ++next.seed;
    if (attempt(next, effort) != Outcome::found) continue;
    const int64_t products = circuit_.products();
    if (products >= least_products) continue;
    least_products = products;
    best = next;
  }
  if (best.seed != order_.seed) attempt(best, effort);
}

Outcome Compiler::attempt(Order order, Effort effort) {
  order_ = order;
  effort = effort.limited_to(allowance_);
  const Grid& grid = assignment_.grid();
  if (std::ssize(group_of_) < grid.size()) {
    group_of_.resize(grid.size());
    costs_.resize(grid.size());
    covered_.resize(grid.size());
  }
  tables_.clear();
  circuit_.counts_mines = grid.has_total();
  circuit_.total = grid.has_total() ? grid.missing_mines() - assignment_.mines() : 0;
  circuit_.doublings = grid.has_total() ? 0 : grid.free_cells();
  add_groups();
  Outcome outcome = close_clues(effort);
  if (outcome == Outcome::found) outcome = join_components(effort);
  if (outcome == Outcome::found && !circuit_.find_windows()) return Outcome::none;
  return outcome;
}

void Compiler::add_groups() {
  const Grid& grid = assignment_.grid();
  if (grid.has_total()) {
    const Totals missing{grid.missing_mines(), grid.missing_mines()};
    tables_.add_group(0, grid.free_cells(), missing - grid.frontier_totals());
  } else {
    tables_.add_group(0, 0, {0, 0});
  }
  // An empty group, so that there is a last join even when no frontier cell is open.
  tables_.add_group(0, 0, {0, 0});

  for (const Cell cell : grid.frontier()) {
    const Twins twins(grid, cell);
    const auto first_cell = static_cast<uint32_t>(circuit_.cells.size());
    for (const Cell twin : twins.cells()) {
      if (!assignment_.is_open(twin)) continue;
      circuit_.cells.push_back(twin);
      group_of_[twin] = tables_.size();
    }
    if (circuit_.cells.size() > first_cell) tables_.add_twins(first_cell);
  }
  parents_.resize(tables_.size());
  std::iota(parents_.begin(), parents_.end(), 0);
}

Outcome Compiler::close_clues(Effort& effort) {
  const float penalty = order_.is_sweep ? untouched_penalty : 1;
  queue_.clear();
  for (const Tables::Id group : parents_) {
    for (const Tables::Share share : tables_.boundary(group)) costs_[share.clue] = 0;
  }
  for (Tables::Id group = 0; group < tables_.size(); ++group) {
    effort.poll();
    if (tables_[group].states == 0) return Outcome::none;
    for (const Tables::Share share : tables_.boundary(group)) {
      if (costs_[share.clue] == 0) enqueue(share.clue, penalty);
    }
  }

  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end());
    const auto [cost, clue] = queue_.back();
    queue_.pop_back();
    if (cost != costs_[clue]) continue;
    find_members(clue);
    if (members_.size() == 1) continue;
    std::ranges::sort(members_, {}, [this](Tables::Id table) { return tables_[table].states; });
    Tables::Id joined = members_.front();
    for (const Tables::Id member : std::span(members_).subspan(1)) {
      const Outcome outcome = join(joined, member, effort);
      if (outcome != Outcome::found) return outcome;
      joined = tables_.size() - 1;
    }
    for (const Tables::Share share : tables_.boundary(joined)) enqueue(share.clue, 1);
  }
  return Outcome::found;
}

// Each result joins the end of the list of tables, so pairing them in order balances the tree.
Outcome Compiler::join_components(Effort& effort) {
  Tables::Id waiting = Circuit::free_group;
  for (Tables::Id table = Circuit::free_group + 1; table < tables_.size(); ++table) {
    if (parents_[table] != table) continue;
    if (waiting == Circuit::free_group) {
      waiting = table;
      continue;
    }
    const Outcome outcome = join(std::exchange(waiting, Circuit::free_group), table, effort);
    if (outcome != Outcome::found) return outcome;
  }
  return join(waiting, Circuit::free_group, effort);
}

// The result is the last table.
Outcome Compiler::join(Tables::Id left, Tables::Id right, Effort& effort) {
  const auto joined = tables_.join(left, right, effort);
  if (!joined) return Outcome::undecided;
  parents_.push_back(*joined);
  parents_[left] = parents_[right] = *joined;
  return tables_[*joined].states > 0 ? Outcome::found : Outcome::none;
}

// Lists the tables that cover the open cells of a clue.
void Compiler::find_members(Cell clue) {
  members_.clear();
  for (const Cell cell : assignment_.grid().linked(clue)) {
    if (!assignment_.is_open(cell)) continue;
    Tables::Id table = group_of_[cell];
    while (parents_[table] != table) table = parents_[table] = parents_[parents_[table]];
    group_of_[cell] = table;
    if (std::ranges::find(members_, table) == members_.end()) members_.push_back(table);
  }
}

// The cost of closing a clue is a bound on the states of the result, times the spread of their mine
// counts, which grows as the root of the cells. The second factor keeps the tree shallow.
void Compiler::enqueue(Cell clue, float penalty) {
  find_members(clue);
  uint32_t cells = 0;
  for (const Tables::Id member : members_) {
    cells += tables_[member].cells;
    for (const Tables::Share share : tables_.boundary(member)) covered_[share.clue] += share.cells;
  }
  float cost = circuit_.counts_mines ? penalty * std::sqrt(static_cast<float>(cells)) : penalty;
  for (const Tables::Id member : members_) {
    for (const Tables::Share share : tables_.boundary(member)) {
      const int16_t covered = std::exchange(covered_[share.clue], 0);
      cost *= static_cast<float>(tables_.loads({share.clue, covered}).size());
    }
  }
  if (order_.seed != 0) {
    cost *= 1 + disturbance * static_cast<float>(Random(order_.seed, clue).below(256)) / 256;
  }
  costs_[clue] = cost;
  queue_.push_back({cost, clue});
  std::push_heap(queue_.begin(), queue_.end());
}

}  // namespace puzzlebench::minesweeper::frontier

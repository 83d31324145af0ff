#include "strategies/minesweeper/frontier/bound.hpp"

#include <cmath>

namespace puzzlebench::minesweeper::frontier {
namespace {

// Lattices of 31x31 and 61x61 at their extreme totals were nearly all settled within three rounds.
constexpr int first_iterations = 100;
constexpr int last_iterations = 3200;
constexpr float decisive_cost = 0.1F;

// Fixes the cells with a decisive reduced cost, but for those that would break a clue at once.
void follow(const Relaxation& relaxation, Assignment& assignment, Search& search) {
  search.reset();
  assignment.commit();
  for (const Cell cell : assignment.grid().frontier()) {
    if (!assignment.is_open(cell)) continue;
    search.prefer(literal(cell, relaxation.fraction(cell) > 0.5F));
    const float cost = relaxation.reduced_cost(cell);
    if (std::abs(cost) < decisive_cost) continue;
    assignment.assign(literal(cell, cost < 0));
    if (!assignment.propagate()) assignment.abandon();
    assignment.commit();
  }
}

}  // namespace

Outcome place_by_bound(Assignment& assignment, Relaxation& relaxation, Search& search,
                       Repair& repair, Effort effort) {
  for (int iterations = first_iterations; iterations <= last_iterations; iterations *= 2) {
    if (!assignment.reset()) return Outcome::none;
    if (iterations == first_iterations) relaxation.reset();
    if (!relaxation.tighten(iterations, effort)) return Outcome::none;
    follow(relaxation, assignment, search);
    // The fixed cells are guesses, so a search that fails proves nothing.
    if (search.run(effort.limited_to(iterations + search.quick_allowance())) == Outcome::found &&
        repair.run(iterations, effort)) {
      return Outcome::found;
    }
  }
  return Outcome::undecided;
}

}  // namespace puzzlebench::minesweeper::frontier

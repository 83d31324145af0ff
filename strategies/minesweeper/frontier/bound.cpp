#include "strategies/minesweeper/frontier/bound.hpp"

#include <cmath>

namespace puzzlebench::minesweeper::frontier {
namespace {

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
  const Effort few_conflicts = effort.limited_to(std::ssize(assignment.grid().frontier()));
  for (int iterations = first_iterations; iterations <= last_iterations; iterations *= 2) {
    if (!assignment.reset()) return Outcome::none;
    if (iterations == first_iterations) relaxation.reset();
    relaxation.improve(iterations, effort);
    if (relaxation.excludes_total()) return Outcome::none;
    follow(relaxation, assignment, search);
    // The fixed cells are guesses, so a search that fails proves nothing.
    if (search.run(few_conflicts) == Outcome::found && repair.run(effort)) return Outcome::found;
  }
  return Outcome::undecided;
}

}  // namespace puzzlebench::minesweeper::frontier

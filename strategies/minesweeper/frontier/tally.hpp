// The fourth stage: counts the placements of a Circuit for every total that matters, and reads
// placements off it. A gap in the possible totals is a zero coefficient like any other.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/puzzles/minesweeper/model/saturating.hpp"
#include "strategies/minesweeper/frontier/circuit.hpp"
#include "strategies/minesweeper/frontier/effort.hpp"
#include "strategies/minesweeper/frontier/polynomials.hpp"

namespace puzzlebench::minesweeper::frontier {

class Tally {
 public:
  explicit Tally(const Circuit& circuit) : circuit_(circuit) {}

  // Comes first. Returns false if the circuit is too large.
  bool run(Effort effort);

  uint64_t placements() const {
    return saturating_product(polynomials_.inside(circuit_.root(), circuit_.total),
                              saturating_power_of_two(circuit_.doublings));
  }

  // Sets the circuit's frontier cells in `values` to its first or its last placement, and returns
  // their mines. Completed by Grid::write, the two differ unless there is only one.
  int32_t extract(Fill fill, std::span<Value> values);

  void find_used_leaves(Effort effort);
  bool is_used(State leaf) const { return polynomials_.outside_leaf(leaf) != 0; }

 private:
  struct Algebra {
    using Number = uint64_t;
    static constexpr int64_t cost = 2;

    static Number leaf(int32_t cells, int32_t mines) { return saturating_binomial(cells, mines); }

    static void add_multiple(std::span<Number> sums, Number factor, const Number* terms,
                             size_t /*step*/) {
      for (Number& sum : sums) sum = saturating_product(factor, *terms++, sum);
    }
  };

  // A state that must be given a placement with this many mines.
  struct Goal {
    State state;
    int32_t mines;
  };

  void split(Goal goal, Fill fill);

  const Circuit& circuit_;
  Algebra algebra_;
  Polynomials<Algebra> polynomials_;
  std::vector<Goal> goals_;
};

}  // namespace puzzlebench::minesweeper::frontier

// Compiles what an Assignment leaves open into a Circuit, by dynamic programming over tables.
//
// Each group of twins starts as a table. Closing a clue joins all tables that share it, and the
// clue that promises the smallest result goes first. The finished components and the free cells are
// then joined in a balanced tree. Time and memory are exponential in the longest boundary, and
// linear in the board.
#pragma once

#include <cstdint>
#include <vector>

#include "strategies/minesweeper/frontier/assignment.hpp"
#include "strategies/minesweeper/frontier/circuit.hpp"
#include "strategies/minesweeper/frontier/effort.hpp"
#include "strategies/minesweeper/frontier/tables.hpp"

namespace puzzlebench::minesweeper::frontier {

class Compiler {
 public:
  // Ceilings for compile(). The second keeps a refusal to about a second and some hundred MB.
  static constexpr int64_t quick = 0;
  static constexpr int64_t patient = 16'000'000;

  Compiler(const Assignment& assignment, bool sweep_only)
      : assignment_(assignment), sweep_only_(sweep_only), tables_(assignment, circuit_) {}

  // Tries a tree and a sweep with an allowance that is linear in the board, and then with larger
  // ones, up to `ceiling` pairs of states. After `found` the circuit is complete, but the total may
  // still lie in a gap between those that it can reach.
  Outcome compile(int64_t ceiling, Effort effort);

  // After `found`: looks for a circuit that is cheaper to evaluate, for as long as that pays. The
  // greedy order is now and then far worse than a slightly different one. A product of doubles
  // costs 1.
  void improve(int64_t product_cost, Effort effort);

  const Circuit& circuit() const { return circuit_; }

 private:
  // A tree grows tables everywhere at once, which suits irregular boards. A sweep grows one table
  // at a time, which suits regular ones, where two large tables would have too many pairs.
  struct Order {
    bool is_sweep = false;
    uint64_t seed = 0;  // Any but 0 disturbs the costs.
  };

  struct Candidate {
    float cost;
    Cell clue;

    // Puts the cheapest on top of a heap, and the first in reading order among equals.
    bool operator<(Candidate other) const {
      return cost > other.cost || (cost == other.cost && clue > other.clue);
    }
  };

  Outcome attempt(Order order, Effort effort);
  void add_groups();
  Outcome close_clues(Effort& effort);
  Outcome join_components(Effort& effort);
  Outcome join(Tables::Id left, Tables::Id right, Effort& effort);
  void find_members(Cell clue);
  void enqueue(Cell clue, float penalty);

  const Assignment& assignment_;
  bool sweep_only_;
  Order order_;
  int64_t allowance_ = 0;
  Circuit circuit_;
  Tables tables_;
  std::vector<Tables::Id> group_of_;  // By cell.
  std::vector<Tables::Id> parents_;   // By table: one that it became part of, or itself.
  std::vector<Tables::Id> members_;
  std::vector<Candidate> queue_;  // A heap. An entry is stale if its cost is not in costs_.
  std::vector<float> costs_;      // By clue.
  std::vector<int16_t> covered_;  // By clue. All zero outside enqueue().
};

}  // namespace puzzlebench::minesweeper::frontier

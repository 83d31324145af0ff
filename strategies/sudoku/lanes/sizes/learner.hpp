// A search that learns a clause from each failure, as a SAT solver does: it cuts at the first
// unique implication point, drops the literals that the others imply, and guesses where recent
// failures have been. It can be paused, and restarts then.
//
// A solution is shut out by a clause over its guesses, so none is counted twice.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strategies/sudoku/lanes/node.hpp"
#include "strategies/sudoku/lanes/sizes/clauses.hpp"
#include "strategies/sudoku/lanes/sizes/solutions.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

class Learner {
 public:
  // `root` is as for Trail.
  Learner(Shape shape, std::span<const Digits> root, Solutions goal);

  // Goes on for about so many failures and solutions. Returns whether the search is over.
  bool run(int64_t leaves, StopFlag& stop);

  const Solutions& found() const { return found_; }

 private:
  enum class Mark : uint8_t { unseen, in_clause, implied, not_implied };

  std::optional<Reason> propagate();
  void backtrack(uint32_t level);
  uint32_t most_active() const;
  void accept_solution();

  template <class Test>
  bool holds_for_all(Reason reason, Test test) const;
  void mark(uint32_t variable, Mark mark);
  void learn(Reason failed);
  void cut_at_first_implication_point(Reason failed);
  void merge_removals();
  bool is_implied(uint32_t variable, int depth);
  uint32_t stamp_levels();
  void assert_clause(uint32_t glue);

  Trail trail_;
  Clauses clauses_;
  size_t visited_ = 0;  // The literals of the trail whose clauses have been visited.
  size_t most_clauses_;
  std::string root_cells_;
  Solutions found_;

  std::vector<float> activities_;  // By variable.
  float bump_ = 1;

  // The clause that is being learned, as the variables whose present values it forbids together.
  std::vector<uint32_t> clause_;
  std::vector<Mark> marks_;
  std::vector<uint8_t> removals_;  // By placed variable: how many of its rivals are in the clause.
  std::vector<uint32_t> marked_;
  std::vector<uint64_t> level_stamps_;
  uint64_t stamp_ = 0;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

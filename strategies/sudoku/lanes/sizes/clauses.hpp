// The clauses that the learner has found, each watched by its first two literals.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "strategies/sudoku/lanes/sizes/trail.hpp"

namespace puzzlebench::sudoku::lanes::sizes {

class Clauses {
 public:
  explicit Clauses(size_t variables) : watches_(2 * variables) {}

  size_t size() const { return count_; }
  std::span<const Literal> literals(uint32_t clause) const {
    return {&words_[clause + header], words_[clause]};
  }

  // `glue` is the number of levels among the literals. With 0, the clause is never forgotten.
  Reason add(std::span<const Literal> literals, uint32_t glue);
  void note_use(uint32_t clause) { words_[clause + 2] = 1; }

  // Assigns what the clauses imply now that the literal is false. Returns one that has failed.
  std::optional<Reason> visit(Literal falsified, Trail& trail);

  // Drops the less useful half. The trail must be at the root, with nothing left to propagate.
  void forget(const Trail& trail);

 private:
  static constexpr uint32_t header = 3;  // Size, glue, and whether it was used since forget().

  struct Watch {
    uint32_t clause;
    Literal blocker;  // Another of its literals. While that is true, the clause needs no look.
  };

  std::vector<uint32_t> words_;
  std::vector<std::vector<Watch>> watches_;  // By literal.
  size_t count_ = 0;
};

}  // namespace puzzlebench::sudoku::lanes::sizes

#pragma once

#include <cassert>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "results/records.hpp"
#include "runner/judge/question.hpp"

namespace puzzlebench {

// What one strategy says of one instance.
struct Claim {
  uint64_t count = 0;
  const char* slots = nullptr;  // Its witnesses, back to back, in memory that outlives the claim.
  uint32_t slot_size = 0;
  uint8_t witnesses = 0;
  Outcome outcome = Outcome::skipped;  // A claim that has been made starts as unconfirmed.

  std::string_view witness(size_t index) const { return {slots + index * slot_size, slot_size}; }

  // The text that an analysis left in the slot.
  std::string_view result() const { return witness(0).substr(0, witness(0).find('\0')); }
};

// What one strategy says of a chunk. The judge turns their outcomes into verdicts.
struct Claims {
  std::string strategy;
  std::string family;       // Empty if they may have been made by any bundled strategy.
  bool bundled = false;     // Or the reference of a puzzle from outside.
  std::vector<Claim> each;  // One for each instance.
  std::map<size_t, std::string> reasons;  // By position, for outcomes that need explaining.
  std::map<size_t, std::vector<uint64_t>> offending;  // By position: where a result is wrong.

  // A heuristic may leave cells open that are certain. The judge counts those that it does not.
  bool is_heuristic = false;
  uint64_t certain_cells = 0, certain_cells_found = 0;

  Claim& operator[](size_t index) { return each[index]; }
  const Claim& operator[](size_t index) const { return each[index]; }

  Claims part(size_t begin, size_t end) const;

  void reject(size_t index, Outcome outcome, std::string reason) {
    assert(!is_accepted(outcome));
    each[index].outcome = outcome;
    reasons[index] = std::move(reason);
  }

  void reject(size_t index, Outcome outcome, WitnessFault fault) {
    reject(index, outcome, std::move(fault.reason));
    offending[index] = std::move(fault.cells);
  }
};

std::vector<Streak> streaks_of(const std::vector<Claim>& claims);

// Appends the claim as `solve` prints it, after a blank line if `set_apart`.
void append_answer(std::string& out, const Question& question, const Claim& claim, bool set_apart);

}  // namespace puzzlebench

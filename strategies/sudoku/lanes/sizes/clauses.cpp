#include "strategies/sudoku/lanes/sizes/clauses.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {

constexpr int used_bonus = 0;
constexpr float keep_share = 0.5F;

Reason Clauses::add(std::span<const Literal> literals, uint32_t glue) {
  assert(literals.size() >= 2);
  const auto clause = static_cast<uint32_t>(words_.size());
  words_.insert(words_.end(), {static_cast<uint32_t>(literals.size()), glue, 0});
  words_.insert(words_.end(), literals.begin(), literals.end());
  watches_[literals[0]].push_back({clause, literals[1]});
  watches_[literals[1]].push_back({clause, literals[0]});
  ++count_;
  return {Reason::clause, clause};
}

std::optional<Reason> Clauses::visit(Literal falsified, Trail& trail) {
  std::vector<Watch>& watches = watches_[falsified];
  const int8_t* const values = trail.values();
  uint32_t* const words = words_.data();
  std::optional<Reason> failed;
  auto kept = watches.begin(), next = kept;
  for (const auto end = watches.end(); next != end;) {
    Watch& watch = *kept++ = *next++;
    if (values[watch.blocker] > 0) continue;
    Literal* const literals = words + watch.clause + header;
    const Literal other = watch.blocker = literals[0] ^ literals[1] ^ falsified;
    if (values[other] > 0) continue;
    Literal* const last = literals + words[watch.clause];
    Literal* spare = literals + 2;
    while (spare != last && values[*spare] < 0) ++spare;
    if (spare == last) {
      if (values[other] < 0) {
        failed = {Reason::clause, watch.clause};
        break;
      }
      trail.assign(other, {Reason::clause, watch.clause});
    } else if (values[*spare] > 0) {
      watch.blocker = *spare;
    } else {
      literals[0] = other;
      literals[1] = std::exchange(*spare, falsified);
      watches_[literals[1]].push_back(*--kept);
    }
  }
  watches.erase(kept, next);
  return failed;
}

void Clauses::forget(const Trail& trail) {
  assert(trail.level() == 0);
  const std::vector<uint32_t> old = std::exchange(words_, {});
  std::vector<uint32_t> clauses;
  for (uint32_t clause = 0; clause < old.size(); clause += header + old[clause]) {
    clauses.push_back(clause);
  }
  const auto glue_of = [&](uint32_t clause) { return old[clause + 1]; };
  std::ranges::sort(clauses, {}, [&](uint32_t clause) {
    return std::pair(glue_of(clause) * (old[clause + 2] != 0 ? 1 : 1 + used_bonus), ~clause);
  });
  for (std::vector<Watch>& watches : watches_) watches.clear();
  count_ = 0;
  std::vector<Literal> open;
  for (size_t rank = 0; rank < clauses.size(); ++rank) {
    const uint32_t clause = clauses[rank];
    if (rank >= clauses.size() * keep_share && glue_of(clause) > 0) break;
    open.assign(&old[clause + header], &old[clause + header] + old[clause]);
    if (std::ranges::any_of(open, [&](Literal literal) { return trail.is_true(literal); }))
      continue;
    std::erase_if(open, [&](Literal literal) { return trail.is_false(literal); });
    add(open, glue_of(clause));
  }
}

}  // namespace puzzlebench::sudoku::lanes::sizes

#include "runner/judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "results/units.hpp"

namespace puzzlebench {
namespace {

std::string describe(Bounds bounds) {
  if (bounds.most == 0) return "no solution";
  if (bounds == Bounds::at_least(1)) return "a solution";
  if (bounds.least == bounds.most) return "exactly " + format_count(bounds.least, "solution");
  if (bounds.most == Bounds::unbounded) return "at least " + format_count(bounds.least, "solution");
  return fmt::format("{} to {} solutions", bounds.least, bounds.most);
}

// `known` narrowed by `more`, unless they contradict each other.
Bounds narrowed(Bounds known, Bounds more) { return known.excludes(more) ? known : known & more; }

WitnessFault against(std::string_view rival, WitnessFault difference) {
  difference.reason.insert(0, fmt::format("against {}, ", rival));
  return difference;
}

// A result takes its own method to confirm, but a small count in it is cheap to refute.
constexpr uint64_t max_limit_for_results = 256;

}  // namespace

std::vector<Question> opinion_questions(const Question& question) {
  const uint64_t most = question.analysis != nullptr ? max_limit_for_results : question.limit - 1;
  std::vector<Question> questions;
  if (most > 0) questions.push_back({.puzzle = question.puzzle});
  for (const uint64_t limit : {2, 1 << 8, 1 << 16, 1 << 24}) {
    if (limit <= most) questions.push_back({question.puzzle, "count", limit, 2});
  }
  for (Question& easier : questions) easier.is_wide = question.is_wide;
  questions.push_back(question);
  return questions;
}

Judge::Judge(const Question& question, const InstanceList& instances, Bounds stated)
    : question_(question), instances_(instances), stated_(stated), evidence_(instances.size()) {}

void Judge::hear(Claims& claims) {
  assert(judged_count_ == heard_.size());
  ++judged_count_;
  claims.offending.clear();
  claims.certain_cells = claims.certain_cells_found = 0;
  const std::vector<size_t> unproved = examine(heard_.emplace_back(Heard{claims, question_}));
  doubted_.clear();
  std::ranges::set_union(unproved_, unproved, std::back_inserter(doubted_));
  unproved_ = doubted_;
}

void Judge::hear_second_opinion(Claims& claims, const Question& asked) {
  examine(heard_.emplace_back(Heard{claims, asked}));
}

// Most claims are proved by their own witnesses. Nothing can overturn that, so they are settled
// here, and all later steps visit only the rest. Calls would be a third of its time.
[[gnu::flatten]] std::vector<size_t> Judge::examine(const Heard& heard) {
  assert(heard.claims.each.size() == instances_.size());
  doubted_is_current_ = false;
  if (question_.puzzle->facts().free_answers) check_together(heard);
  std::vector<size_t> unproved;
  for (size_t i = 0; i < instances_.size(); ++i) {
    Claim& claim = heard.claims[i];
    if (claim.outcome != Outcome::unconfirmed) continue;
    if (auto fault = find_fault(i, heard)) {
      heard.claims.reject(i, Outcome::wrong, std::move(*fault));
    } else if (auto flaw = heard.has_result(i)
                               ? heard.asked.analysis->find_fault(instances_[i], claim.result())
                               : std::nullopt) {
      heard.claims.reject(i, Outcome::wrong, std::move(*flaw));
    } else if (!heard.has_result(i) && evidence_[i].solutions.within(heard.bounds(i))) {
      claim.outcome = Outcome::verified;
    } else {
      unproved.push_back(i);
    }
  }
  return unproved;
}

// A trip to a checker from outside costs far more than most checks do.
void Judge::check_together(const Heard& heard) {
  std::vector<size_t> positions;
  std::vector<Witnessed> witnessed;
  for (size_t i = 0; i < instances_.size(); ++i) {
    const Claim& claim = heard.claims[i];
    if (claim.outcome != Outcome::unconfirmed || claim.witnesses != 1) continue;
    if (evidence_[i].solutions.least > 0 && claim.witness(0) == evidence_[i].witness) continue;
    positions.push_back(i);
    witnessed.push_back({instances_[i], claim.witness(0)});
  }
  std::vector<std::optional<std::string>> faults = question_.puzzle->find_faults(witnessed);
  faults_.assign(instances_.size(), std::nullopt);
  for (size_t i = 0; i < positions.size(); ++i) faults_[positions[i]] = std::move(faults[i]);
}

std::optional<std::string> Judge::find_fault(size_t index, const Heard& heard) {
  const Claim& claim = heard.claims[index];
  const Question& asked = heard.asked;
  if (claim.count > asked.limit) {
    return fmt::format("the count {} is above the limit of {}", claim.count, asked.limit);
  }
  if (claim.witnesses > std::min<uint64_t>(claim.count, asked.witnesses)) {
    return fmt::format("it claims more witnesses than solutions, or than were asked for");
  }
  if (claim.witnesses == 0) {
    if (claim.count == 0 || asked.counts()) return std::nullopt;
    return "it claims a solution but gives none";
  }
  if (heard.has_result(index)) return std::nullopt;
  if (auto fault = check_witness(index, claim.witness(0))) return fault;
  if (claim.witnesses == 1) return std::nullopt;
  if (claim.witness(1) == claim.witness(0)) return "it gives one solution twice";
  const auto fault = check_witness(index, claim.witness(1));
  return fault ? "in its second solution, " + *fault : fault;
}

std::optional<std::string> Judge::check_witness(size_t index, std::string_view witness) {
  Evidence& evidence = evidence_[index];
  const bool first = evidence.witness.data() == nullptr;
  if (!first && witness == evidence.witness) return std::nullopt;
  const bool is_free = !faults_.empty();
  if (auto fault =
          is_free ? faults_[index] : question_.puzzle->find_fault(instances_[index], witness))
    return fault;
  if (first) evidence.witness = witness;
  evidence.solutions.least = std::max<uint64_t>(evidence.solutions.least, first || is_free ? 1 : 2);
  return std::nullopt;
}

Bounds Judge::proved(size_t index) const {
  return narrowed(evidence_[index].solutions, instances_.expectation(index).proved);
}

// Includes what is proved. A statement that is refuted counts for nothing.
Bounds Judge::stated(size_t index) const {
  return narrowed(proved(index), stated_ & instances_.expectation(index).stated);
}

// Whether a claim was made, and nothing has refuted it.
bool Judge::stands(size_t index, const Heard& heard) const {
  const Outcome outcome = heard.claims[index].outcome;
  return (is_accepted(outcome) || outcome == Outcome::disputed) &&
         !proved(index).excludes(heard.bounds(index));
}

bool Judge::is_proved(size_t index, const Heard& heard) const {
  return heard.has_result(index) ? oracle_results_.contains(index)
                                 : proved(index).within(heard.bounds(index));
}

// Whether `other` says all that `heard` does, given that they are not in conflict.
bool Judge::repeats(size_t index, const Heard& other, const Heard& heard) const {
  if (!stands(index, other)) return false;
  if (!heard.has_result(index)) return other.bounds(index).within(heard.bounds(index));
  return other.has_result(index) &&
         question_.analysis->is_repeated_by(heard.result(index), other.result(index));
}

// The rule for a second opinion: two families make the claim, and one of them is bundled. Solvers
// from outside may share a mistake, or all say "no solution" to everything. Claims that any bundled
// strategy may have made are of no family, so they need two others.
bool Judge::is_confirmed(size_t index, const Heard& heard) const {
  const auto ours = std::ranges::find_if(heard_, [&](const Heard& other) {
    return other.claims.bundled && repeats(index, other, heard);
  });
  return ours != heard_.end() && std::ranges::any_of(heard_, [&](const Heard& other) {
           const std::string& family = other.claims.family;
           return !family.empty() && family != ours->claims.family && repeats(index, other, heard);
         });
}

std::optional<WitnessFault> Judge::find_conflict(size_t index, const Heard& heard) const {
  const Bounds claimed = heard.bounds(index);
  for (const Heard& other : heard_) {
    if (&other == &heard || !stands(index, other)) continue;
    if (heard.has_result(index) && other.has_result(index)) {
      auto fault = question_.analysis->find_difference(heard.result(index), other.result(index));
      if (fault) return against(other.claims.strategy, std::move(*fault));
    } else if (claimed.excludes(other.bounds(index))) {
      return WitnessFault{fmt::format("it claims {}, and {} claims {}", describe(claimed),
                                      other.claims.strategy, describe(other.bounds(index)))};
    }
  }
  if (!stated(index).excludes(claimed)) return std::nullopt;
  return WitnessFault{fmt::format("it claims {}, and the corpus expects {}", describe(claimed),
                                  describe(stated(index)))};
}

bool Judge::is_in_doubt(size_t index, const Heard& heard) const {
  return stands(index, heard) && !is_proved(index, heard) &&
         (!is_confirmed(index, heard) || find_conflict(index, heard));
}

const std::vector<size_t>& Judge::in_doubt() {
  if (std::exchange(doubted_is_current_, true)) return doubted_;
  std::erase_if(doubted_, [&](size_t i) {
    return std::ranges::none_of(judged(), [&](const Heard& one) { return is_in_doubt(i, one); });
  });
  return doubted_;
}

bool Judge::has_bundled_claim(size_t index) const {
  return std::ranges::any_of(
      heard_, [&](const Heard& heard) { return heard.claims.bundled && stands(index, heard); });
}

bool Judge::could_settle(size_t index, const Heard& heard, const Question& asked,
                         uint64_t asked_before) const {
  const Bounds claimed = heard.bounds(index);
  if (asked == question_) return heard.has_result(index) || claimed.most >= asked_before;
  if (asked_before == 0 && proved(index).least == 0 && !has_bundled_claim(index)) return true;
  if (claimed.most < asked_before || claimed.most >= asked.limit) return false;
  // No count confirms a result, so one that agrees with it is enough.
  return !heard.has_result(index) || std::ranges::none_of(heard_, [&](const Heard& other) {
    return other.claims.bundled && stands(index, other) && other.bounds(index).within(claimed);
  });
}

std::vector<size_t> Judge::wanting_opinion(std::string_view family, const Question& asked,
                                           uint64_t asked_before) {
  std::vector<size_t> wanting = in_doubt();
  std::erase_if(wanting, [&](size_t i) {
    return std::ranges::none_of(judged(), [&](const Heard& heard) {
      const auto has_spoken = [&](const Heard& other) {
        return other.claims.bundled && other.claims.family == family &&
               (repeats(i, other, heard) || (other.asked == asked && stands(i, other)));
      };
      return is_in_doubt(i, heard) && could_settle(i, heard, asked, asked_before) &&
             std::ranges::none_of(heard_, has_spoken);
    });
  });
  return wanting;
}

void Judge::refute_results(const FindSolution& find_solution) {
  const size_t first_new = std::exchange(compared_count_, heard_.size());
  if (question_.analysis == nullptr || first_new == heard_.size()) return;
  for (const size_t index : in_doubt()) {
    const auto stands_with_result = [&](size_t at) {
      return heard_[at].has_result(index) && stands(index, heard_[at]);
    };
    for (size_t one = 0; one < heard_.size(); ++one) {
      for (size_t other = one < first_new ? first_new : 0; other < heard_.size(); ++other) {
        if (one == other || !stands_with_result(one) || !stands_with_result(other)) continue;
        if (auto fault = refute(index, heard_[one], heard_[other], find_solution)) {
          heard_[one].claims.reject(index, Outcome::wrong, std::move(*fault));
          doubted_is_current_ = false;
        }
      }
    }
  }
}

std::optional<WitnessFault> Judge::refute(size_t index, const Heard& heard, const Heard& other,
                                          const FindSolution& find_solution) const {
  const Analysis& analysis = *question_.analysis;
  const std::string_view instance = instances_[index];
  const Analysis::Result result = heard.result(index);
  const std::vector<std::string> narrower = analysis.narrow(instance, result, other.result(index));
  const auto witness = narrower.empty() ? std::nullopt : find_solution(narrower);
  if (witness && !question_.puzzle->find_fault(instance, *witness)) {
    if (auto fault = analysis.refute_by_solution(result, *witness)) return fault;
  }
  return analysis.refute_by_oracle(instance, result, other.result(index));
}

bool Judge::consult_oracle(size_t index) {
  doubted_is_current_ = false;
  std::set<uint64_t> limits;
  for (const Heard& heard : judged()) {
    if (!is_in_doubt(index, heard)) continue;
    const uint64_t most = heard.bounds(index).most;
    const uint64_t highest = heard.has_result(index) ? max_limit_for_results : question_.limit;
    limits.insert(most < highest ? most + 1 : question_.limit);
  }
  Bounds& solutions = evidence_[index].solutions;
  for (const uint64_t limit : limits) {
    const auto count = question_.puzzle->count_by_oracle(instances_[index], limit);
    if (!count) return false;
    solutions = narrowed(solutions, Bounds::of_count(*count, limit));
  }
  const auto has_doubted_result = [&](const Heard& heard) {
    return is_in_doubt(index, heard) && heard.has_result(index);
  };
  if (std::ranges::none_of(judged(), has_doubted_result)) return true;
  auto result = question_.analysis->by_oracle(instances_[index]);
  if (result) oracle_results_[index] = *result;
  return result.has_value();
}

CorpusFaults Judge::rule() {
  for (const size_t i : unproved_) {
    for (const Heard& heard : heard_) apply_proof(i, heard);
    for (const Heard& heard : judged()) {
      if (heard.claims[i].outcome != Outcome::unconfirmed) continue;
      if (auto conflict = find_conflict(i, heard)) {
        heard.claims.reject(i, Outcome::disputed, std::move(*conflict));
      } else if (is_confirmed(i, heard)) {
        heard.claims[i].outcome = Outcome::agreed;
      }
    }
    for (const Heard& heard : judged()) score_heuristic(i, heard);
  }
  CorpusFaults corpus_faults;
  if (stated_ == Bounds{} && !instances_.annotated()) return corpus_faults;
  for (size_t i = 0; i < instances_.size(); ++i) {
    if (auto fault = find_corpus_fault(i)) corpus_faults[i] = std::move(*fault);
  }
  return corpus_faults;
}

void Judge::apply_proof(size_t index, const Heard& heard) const {
  Claim& claim = heard.claims[index];
  if (claim.outcome != Outcome::unconfirmed) return;
  if (!stands(index, heard)) {
    heard.claims.reject(index, Outcome::wrong,
                        fmt::format("it claims {}, but the instance has {}",
                                    describe(heard.bounds(index)), describe(proved(index))));
  } else if (is_proved(index, heard)) {
    claim.outcome = Outcome::verified;
    if (!heard.has_result(index)) return;
    const Analysis::Result truth{.text = oracle_results_.at(index), .is_exact = true};
    if (auto difference = question_.analysis->find_difference(heard.result(index), truth)) {
      heard.claims.reject(index, Outcome::wrong, against("the referee", std::move(*difference)));
    }
  }
}

// Against the oracle's result, or else a bundled strategy's.
void Judge::score_heuristic(size_t index, const Heard& heard) const {
  Claims& claims = heard.claims;
  if (!claims.is_heuristic || !heard.has_result(index) || !is_accepted(claims[index].outcome))
    return;
  const auto ours = std::ranges::find_if(heard_, [&](const Heard& other) {
    return other.claims.bundled && other.has_result(index) && stands(index, other);
  });
  const bool has_truth = oracle_results_.contains(index);
  if (!has_truth && ours == heard_.end()) return;
  const auto whole = has_truth ? Analysis::Result{oracle_results_.at(index)} : ours->result(index);
  claims.certain_cells += question_.analysis->certain_cells(instances_[index], whole);
  claims.certain_cells_found +=
      question_.analysis->certain_cells(instances_[index], heard.result(index));
}

std::optional<std::string> Judge::find_corpus_fault(size_t index) const {
  const Expectation own = instances_.expectation(index);
  const Bounds known = proved(index);
  for (const Bounds expected : {own.proved, own.stated, stated_}) {
    if (known.excludes(expected)) {
      return fmt::format("it should have {}, but has {}", describe(expected), describe(known));
    }
  }
  if (!own.stated.excludes(stated_)) return std::nullopt;
  return fmt::format("the manifest expects {}, but the file states {}", describe(stated_),
                     describe(own.stated));
}

}  // namespace puzzlebench

// Turns the claims on one chunk into verdicts. It does no I/O, and never counts votes.
//
// Proof comes from three places: distinct valid witnesses, which bound the number of solutions
// from below and may refute a result; a generator's construction; and the referee's oracle, which
// is consulted only for what is still in doubt at the end. What a corpus merely states can dispute
// a claim, but neither proves nor confirms one.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/instance_list.hpp"
#include "runner/judge/claims.hpp"
#include "runner/judge/question.hpp"

namespace puzzlebench {

// By position: what a corpus says of its instances and the evidence refutes.
using CorpusFaults = std::map<size_t, std::string>;

// What to ask for second opinions, cheapest first: is there a solution, are there two, and so on up
// to the question itself. Counting to just above a claim is enough to confirm or refute it.
std::vector<Question> opinion_questions(const Question& question);

class Judge {
 public:
  // `stated` is what the manifest expects of every instance. The arguments outlive the judge.
  Judge(const Question& question, const InstanceList& instances, Bounds stated);

  // Checks the witnesses. The claims must stay in place until the judge has ruled.
  void hear(Claims& claims);

  // As hear(), for claims that are evidence only. They follow all others.
  void hear_second_opinion(Claims& claims, const Question& asked);

  // The positions with a claim that is neither proved, refuted nor confirmed.
  const std::vector<size_t>& in_doubt();

  // Those of them at which this family's answer to `asked` could help. `asked` is one of
  // opinion_questions(), and the one before it counted to `asked_before`, or there is none and 0.
  std::vector<size_t> wanting_opinion(std::string_view family, const Question& asked,
                                      uint64_t asked_before);

  // Whether some bundled strategy has a claim there that stands.
  bool has_bundled_claim(size_t index) const;

  // Gives a solution, right or wrong, of any one of the instances, or nothing.
  using FindSolution = std::function<std::optional<std::string>(const std::vector<std::string>&)>;

  // Looks for proof against each result that differs from one heard since the last call.
  void refute_results(const FindSolution& find_solution);

  // May take a few tenths of a second. False if the oracle gave up.
  bool consult_oracle(size_t index);

  // Writes the verdicts into the claims. The corpus's faults are held against no strategy.
  CorpusFaults rule();

 private:
  struct Evidence {
    Bounds solutions;
    std::string_view witness;  // The first valid one.
  };

  // Claims, and the question that they answer.
  struct Heard {
    Claims& claims;
    const Question& asked;

    bool has_result(size_t index) const { return asked.analysis && claims[index].count > 0; }
    Analysis::Result result(size_t index) const {
      return {claims[index].result(), claims.bundled, claims.is_heuristic};
    }
    Bounds bounds(size_t index) const {
      return has_result(index) ? asked.analysis->solutions_in(claims[index].result())
                               : Bounds::of_count(claims[index].count, asked.limit);
    }
  };

  // Returns the positions of the claims that their own witnesses do not prove.
  std::vector<size_t> examine(const Heard& heard);
  void check_together(const Heard& heard);
  std::optional<std::string> find_fault(size_t index, const Heard& heard);
  std::optional<std::string> check_witness(size_t index, std::string_view witness);

  std::span<const Heard> judged() const { return {heard_.data(), judged_count_}; }
  Bounds proved(size_t index) const;
  Bounds stated(size_t index) const;
  bool stands(size_t index, const Heard& heard) const;
  bool is_proved(size_t index, const Heard& heard) const;
  bool repeats(size_t index, const Heard& other, const Heard& heard) const;
  bool is_confirmed(size_t index, const Heard& heard) const;
  std::optional<WitnessFault> find_conflict(size_t index, const Heard& heard) const;
  bool is_in_doubt(size_t index, const Heard& heard) const;
  bool could_settle(size_t index, const Heard& heard, const Question& asked,
                    uint64_t asked_before) const;

  std::optional<WitnessFault> refute(size_t index, const Heard& heard, const Heard& other,
                                     const FindSolution& find_solution) const;
  void score_heuristic(size_t index, const Heard& heard) const;
  void apply_proof(size_t index, const Heard& heard) const;
  std::optional<std::string> find_corpus_fault(size_t index) const;

  const Question& question_;
  const InstanceList& instances_;
  Bounds stated_;
  std::vector<Evidence> evidence_;
  std::vector<std::optional<std::string>> faults_;  // By position, from check_together().
  std::map<size_t, std::string> oracle_results_;
  std::vector<Heard> heard_;  // Those that are judged, and then the second opinions.
  size_t judged_count_ = 0;
  size_t compared_count_ = 0;     // Of heard_, by refute_results().
  std::vector<size_t> unproved_;  // Positions with a claim that was not proved as it was heard.
  std::vector<size_t> doubted_;   // Holds all that are in doubt; only those if it is current.
  bool doubted_is_current_ = false;
};

}  // namespace puzzlebench

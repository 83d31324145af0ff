// Turns the claims on one chunk into verdicts. It does no I/O, and never counts votes.
//
// Proof comes from three places: distinct valid witnesses, which bound the number of solutions
// from below; a generator's construction; and the referee's oracle, which is consulted only for
// what is still in doubt at the end. What a corpus merely states is weighed as one more opinion.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/instance_list.hpp"
#include "runner/judge/question.hpp"
#include "runner/judge/testimony.hpp"

namespace puzzlebench {

class Judge {
 public:
  // `stated` is what the manifest expects of every instance. The arguments outlive the judge.
  Judge(const Question& question, const InstanceList& instances, Bounds stated);

  // Checks the witnesses. The testimony must stay in place until the judge has ruled.
  void hear(Testimony& testimony);

  // As hear(), for a testimony that is evidence only: its claims need no confirming.
  void hear_second_opinion(Testimony& testimony);

  // The positions of the instances that are in doubt, and that this family has not spoken on.
  std::vector<size_t> wanting_opinion_of(std::string_view family) const;

  // The positions with a claim that is neither proved, refuted nor confirmed by another family.
  std::vector<size_t> in_doubt() const;

  // May take a tenth of a second.
  void consult_oracle(size_t index);

  // Writes the verdicts into the testimonies. Returns, by position, the expectations that the
  // evidence refutes: these are the corpus's fault, and are held against no strategy.
  std::map<size_t, std::string> rule();

 private:
  struct Evidence {
    Bounds solutions;
    const char* witness = nullptr;  // The first valid one.
  };

  void examine(Testimony& testimony);
  std::optional<std::string> find_fault(size_t index, const Claim& claim);
  std::optional<std::string> check_witness(size_t index, std::string_view witness);

  Bounds proved(size_t index) const;
  Bounds stated(size_t index) const;
  Bounds claimed(const Claim& claim) const {
    return Bounds::of_count(claim.count, question_.limit);
  }
  bool has_result(const Claim& claim) const {
    return question_.analysis != nullptr && claim.count > 0;
  }
  bool stands(size_t index, const Claim& claim) const;
  bool is_proved(size_t index, const Claim& claim) const;
  bool is_in_doubt(size_t index, const Testimony& testimony) const;
  std::optional<std::string> find_conflict(const Claim& claim, const Testimony& other,
                                           size_t index) const;

  void apply_proof(size_t index, Testimony& testimony) const;
  void weigh_opinions(size_t index, Testimony& testimony) const;
  std::optional<std::string> find_corpus_fault(size_t index) const;

  const Question& question_;
  const InstanceList& instances_;
  Bounds stated_;
  std::vector<Evidence> evidence_;
  std::map<size_t, std::string> oracle_results_;
  std::vector<Testimony*> contestants_;
  std::vector<Testimony*> heard_;  // The contestants and the second opinions.
  std::vector<size_t> unproved_;   // Positions with a claim that was not proved as it was heard.
};

}  // namespace puzzlebench

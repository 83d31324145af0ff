// A puzzle whose rules are a user's own Python file or program. Whatever goes wrong in those is
// thrown as an InputError that blames them.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <set>

#include "core/puzzle.hpp"
#include "runner/plan/rules/python_rules.hpp"
#include "runner/strategy/solver_files.hpp"

namespace puzzlebench {

class OutsidePuzzle final : public Puzzle {
 public:
  // Starts nothing, and opens no file.
  explicit OutsidePuzzle(RulesDeclaration rules);

  const RulesDeclaration& declaration() const { return rules_; }

  const PuzzleFacts& facts() const override { return facts_; }
  std::string rules_hash() const override { return loaded().hash; }
  std::unique_ptr<InstanceParser> make_parser() const override;
  std::unique_ptr<AnswerNotation> make_answer_notation(AnswerForm form,
                                                       std::string_view blank) const override;
  std::string easiest_like(std::string_view instance) const override;
  size_t witness_size(std::string_view instance) const override;
  std::optional<std::string> find_fault(std::string_view instance,
                                        std::string_view witness) const override;
  std::vector<std::optional<std::string>> find_faults(
      std::span<const Witnessed> claims) const override;
  std::optional<uint64_t> count_by_oracle(std::string_view instance, uint64_t limit) const override;
  const std::vector<Family>& families() const override { return loaded().families; }
  bool has_isomorphs() const override { return loaded().functions.contains("isomorph"); }
  void shuffle(std::string_view instance, Random& random, std::string& out) const override;
  std::optional<std::string> simpler(std::string_view instance, uint64_t step) const override;

 private:
  // What the rules turn out to be.
  struct Loaded {
    std::vector<SolverFile> files;
    std::string hash;
    std::set<std::string> functions;
    std::vector<Family> families;
    std::deque<std::string> texts;  // That the families point to.
  };

  const Loaded& loaded() const;
  void learn_functions(Loaded& found) const;
  void check_unchanged() const;
  std::vector<std::optional<std::string>> run(const PythonCalls& calls) const;
  std::optional<std::string> make_instance(const PythonCalls& call, const std::string& given) const;
  std::optional<std::string> as_instance(std::string_view text) const;
  [[noreturn]] void blame(std::string_view function, const RulesFault& fault,
                          const std::string& given) const;

  RulesDeclaration rules_;
  PuzzleFacts facts_;
  mutable std::mutex loading_, pool_;
  mutable std::unique_ptr<const Loaded> loaded_;
  mutable std::vector<std::unique_ptr<PythonRules>> idle_;  // At most one for each job.
};

}  // namespace puzzlebench

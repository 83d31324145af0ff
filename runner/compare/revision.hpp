// A manifest's own strategies, as they were at a commit.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <variant>

#include "runner/compare/checkout.hpp"
#include "runner/compare/pairs.hpp"

namespace puzzlebench {

class Revision {
 public:
  // Checks the commit out and builds it, unless that has been done before. A strategy that does not
  // build is noted. Throws InputError and Halted.
  Revision(const Repository& repository, const Manifest& manifest, const std::string& commit);

  const Commit& commit() const { return commit_; }

  // Those that it has and that build.
  const Strategies& strategies() const { return strategies_; }

  // By name. A strategy that is in neither list came later.
  const std::map<std::string, BuildFailed>& failures() const { return failures_; }

  // The names that its own copy of the manifest lacks, if it has one.
  const std::set<std::string>& undeclared() const { return undeclared_; }

  // What a reader of a comparison with it should know.
  const std::vector<std::string>& notes() const { return notes_; }

  // Throws the first failure.
  void require_built() const;

 private:
  // A path is a file that came later.
  using Result = std::variant<Strategy, std::filesystem::path, BuildFailed>;

  void add(const Declaration& now, const Declaration* old);
  Result make(const Declaration& typed);

  const Repository& repository_;
  Commit commit_;
  Checkout checkout_;
  Strategies strategies_;
  std::map<std::string, BuildFailed> failures_;
  std::set<std::string> undeclared_;
  std::vector<std::string> notes_;
  Builds builds_;
  bool is_whole_ = true;  // No build has failed.
};

// The repository that holds the manifest's strategies. Throws InputError if it declares none.
Repository repository_of(const Manifest& manifest);

// The baseline, which may differ from one group to the next, against the candidate's strategies.
// Only declared strategies take part, on the corpora that list them. If there are `only` some, the
// others can still give second opinions.
using BaselineOf =
    std::function<const Revision*(const std::string& corpus, const std::string& strategy)>;
PairedPlan plan_against(Manifest manifest, const BaselineOf& baseline_of,
                        const Strategies& candidates, const std::vector<std::string>& corpora,
                        const std::set<std::string>& only = {},
                        std::shared_ptr<KnownScans> scans = std::make_shared<KnownScans>());

}  // namespace puzzlebench

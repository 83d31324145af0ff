// How the reports list what went wrong. These strings hold users' text as it came.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "results/summary.hpp"

namespace puzzlebench {

inline constexpr std::string_view corpus_fault_kind = "wrong expectation";

struct ListedFinding {
  std::string_view kind;  // An outcome's name, or corpus_fault_kind.
  const Finding& finding;

  std::string where() const;     // "instance 27 (puzzles.txt:27)"
  std::string what() const;      // "wrong: row 3 has two 7s"
  std::string sentence() const;  // Both.

  // For a shell, in any folder. Empty if the failure has no reproducer, or that is gone.
  std::string replay_command() const;
};

// The failures or the doubts of one strategy on one corpus, or the faults of one corpus.
struct FindingList {
  std::string heading;  // "mine failed on 3 instances of hard"
  std::vector<ListedFinding> findings;
  std::string remainder;      // "and 12 more"; empty if all are listed.
  std::string rerun_command;  // For the strategy on the whole corpus; empty without a manifest.
};

// Each with at most so many findings: first one of each kind, then those that can be replayed.
std::vector<FindingList> finding_lists(const Summary& summary, size_t max_findings = 10);

}  // namespace puzzlebench

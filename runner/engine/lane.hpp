#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "runner/judge/judge.hpp"
#include "runner/plan/plan.hpp"
#include "runner/supervise/supervisor.hpp"

namespace puzzlebench {

// What all lanes share for one corpus, in the order of its entrants and of its opinion givers.
struct Budgets {
  explicit Budgets(const Corpus& corpus);

  std::vector<FaultBudget> entrants, opinion_givers;
};

using CorpusFaults = std::map<size_t, std::string>;

struct Contest {
  std::vector<const Execution*> executions;  // Judged, in the order of the entrants.
  CorpusFaults corpus_faults;
};

// One job's workers for one corpus. It runs one at a time and sleeps meanwhile, so N jobs occupy
// N cores. Workers start when they are first needed.
class Lane {
 public:
  Lane(const Corpus& corpus, Budgets& budgets);

  const Corpus& corpus() const { return corpus_; }

  // Runs every entrant and judges them. The result lasts until the lane is used again.
  Contest contest(const InstanceList& instances);

  // Gives verdicts to testimonies from anywhere, with second opinions where they are needed.
  CorpusFaults judge(const InstanceList& instances, const std::vector<Testimony*>& testimonies);

  // What an entrant prints on one instance, alone in a fresh worker.
  std::string log_alone(size_t entrant, std::string_view instance) const;

 private:
  Testimony ask(size_t giver, const InstanceList& instances, const std::vector<size_t>& positions);

  const Corpus& corpus_;
  Budgets& budgets_;
  SharedInput input_;
  std::deque<Supervisor> entrants_, opinion_givers_;
};

}  // namespace puzzlebench

#include "runner/engine/lane.hpp"

#include <algorithm>

#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

// How much of a corpus's time a hopeless strategy may take before its remainder is skipped.
constexpr int64_t excused_timeouts = 3;
constexpr int64_t other_timeouts = 10;
constexpr int64_t opinion_timeouts = 5;
constexpr int64_t crashes = 1000;

// Tight limits are meant for the entrants, and should not cost them their confirmation.
Limits opinion_limits(const LimitSettings& limits) {
  return {std::max<std::chrono::nanoseconds>(limits.time, std::chrono::seconds(2)),
          std::max(limits.memory_bytes, LimitSettings{}.memory_bytes)};
}

}  // namespace

Budgets::Budgets(const Corpus& corpus)
    : entrants(corpus.entrants.size()), opinion_givers(corpus.opinion_givers.size()) {
  for (size_t i = 0; i < entrants.size(); ++i) {
    const int64_t usual = corpus.entrants[i].may_time_out ? excused_timeouts : other_timeouts;
    entrants[i].timeouts = static_cast<int64_t>(corpus.settings.limits.timeouts.value_or(usual));
    entrants[i].crashes = crashes;
  }
  for (FaultBudget& budget : opinion_givers) {
    budget.timeouts = opinion_timeouts;
    budget.crashes = opinion_timeouts;
  }
}

Lane::Lane(const Corpus& corpus, Budgets& budgets) : corpus_(corpus), budgets_(budgets) {
  const CorpusSettings& settings = corpus.settings;
  for (const Entrant& entrant : corpus.entrants) {
    entrants_.emplace_back(entrant.strategy, settings.question, input_,
                           settings.limits.for_worker());
  }
  for (const Strategy& giver : corpus.opinion_givers) {
    opinion_givers_.emplace_back(giver, settings.question, input_, opinion_limits(settings.limits));
  }
}

Contest Lane::contest(const InstanceList& instances) {
  input_.load(instances, corpus_.settings.question);
  Contest contest;
  std::vector<Testimony*> testimonies;
  for (size_t i = 0; i < entrants_.size(); ++i) {
    Execution& execution = entrants_[i].execute(budgets_.entrants[i]);
    contest.executions.push_back(&execution);
    testimonies.push_back(&execution.testimony);
  }
  contest.corpus_faults = judge(instances, testimonies);
  return contest;
}

CorpusFaults Lane::judge(const InstanceList& instances,
                         const std::vector<Testimony*>& testimonies) {
  Judge judge(corpus_.settings.question, instances, corpus_.settings.expected);
  for (Testimony* testimony : testimonies) judge.hear(*testimony);

  std::deque<Testimony> opinions;
  for (size_t i = 0; i < opinion_givers_.size(); ++i) {
    const auto positions = judge.wanting_opinion_of(corpus_.opinion_givers[i].description.family);
    if (positions.empty()) continue;
    judge.hear_second_opinion(opinions.emplace_back(ask(i, instances, positions)));
  }
  for (const size_t position : judge.in_doubt()) {
    check_halt();
    judge.consult_oracle(position);
  }
  return judge.rule();
}

Testimony Lane::ask(size_t giver, const InstanceList& instances,
                    const std::vector<size_t>& positions) {
  InstanceList doubted;
  for (const size_t position : positions) doubted.add(instances[position]);
  input_.load(doubted, corpus_.settings.question);
  const Testimony& given = opinion_givers_[giver].execute(budgets_.opinion_givers[giver]).testimony;

  Testimony opinion{given.strategy, given.family, given.bundled};
  opinion.claims.resize(instances.size());
  for (size_t i = 0; i < positions.size(); ++i) opinion.claims[positions[i]] = given.claims[i];
  return opinion;
}

std::string Lane::log_alone(size_t entrant, std::string_view instance) const {
  const CorpusSettings& settings = corpus_.settings;
  InstanceList alone;
  alone.add(instance);
  SharedInput input;
  input.load(alone, settings.question);
  FaultBudget budget;
  return Supervisor(corpus_.entrants[entrant].strategy, settings.question, input,
                    settings.limits.for_worker())
      .execute(budget)
      .last_log;
}

}  // namespace puzzlebench

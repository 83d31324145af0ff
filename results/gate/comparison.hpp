// The result of `compare`, from which each of its formats is written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/gate/answers.hpp"
#include "results/gate/timing.hpp"
#include "results/records.hpp"

namespace puzzlebench {

// One strategy on one corpus, on both sides: the unit that passes or fails.
struct Group {
  std::string corpus, strategy;
  std::string corpus_hash;  // Of its instances and its question. Only paired rounds give one.
  Sides<std::optional<StrategyRecord>> binaries;  // A side may lack the strategy.
  Decision decision = Decision::pass;
  std::vector<std::string> remarks;  // What led to the decision, and what else is worth knowing.
  AnswerChanges answers;
  Sides<std::optional<double>> ns_per_instance;
  Sides<std::optional<double>> startup_ns;
  std::optional<Timing> timing;  // Only paired rounds give one.

  // A verdict can only get worse.
  void note(Decision at_best, std::string remark);
  void note(const AnswerChanges& changes);
  void note(const Timing& result, double instances_per_round);

  // Remarks on a side that lacks the strategy. Only the candidate's lack is a failure.
  void note_absence();
};

struct Comparison {
  Sides<std::string> names;         // As the user typed them.
  std::optional<double> threshold;  // None if the times are advisory.
  std::vector<Group> groups;
  std::vector<std::string> notes;

  Decision decision() const;
};

// Gates on answers alone, as the runs' times were not taken in pairs. Throws InputError.
Comparison compare_runs(const Sides<std::string>& directories);

std::string text_report(const Comparison& comparison, bool colour);
std::string markdown_report(const Comparison& comparison);
std::string junit_report(const Comparison& comparison);
std::string json_report(const Comparison& comparison);

}  // namespace puzzlebench

// The regression gate: on each corpus, answers first and then paired rounds, one group at a time.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "results/gate/comparison.hpp"
#include "runner/compare/pairs.hpp"

namespace puzzlebench {

struct GateSettings {
  enum class Aim { decision, answers_alone, measurement };

  double threshold = 0.05;
  std::chrono::nanoseconds sample_time;  // About what one side works in one round.
  unsigned jobs;                         // For the answers. Timing takes one.
  Aim aim = Aim::decision;

  // Is told how far the gate has come, often, but by one thread at a time.
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

// The result has no names for its sides. Throws InputError and Halted.
Comparison run_gate(const PairedPlan& paired, const GateSettings& settings);

}  // namespace puzzlebench

#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/spawn.hpp"
#include "runner/plan/rules/rules_declaration.hpp"
#include "runner/supervise/gauges.hpp"

namespace puzzlebench {

// What the rules did wrong, as a predicate: "used more than 10s".
struct RulesFault : std::runtime_error {
  using std::runtime_error::runtime_error;

  size_t call = 0;  // Which of a batch it was.
};

// A file in memory that a process prints to.
class Printout {
 public:
  Printout();

  int descriptor() const { return file_.get(); }
  uint64_t size() const;
  void clear() const;

  // At most so many bytes, without the spaces at their ends.
  std::string start(size_t bytes) const { return read(0, bytes); }
  std::string end(size_t bytes) const { return read(size() - std::min(size(), bytes), bytes); }

 private:
  std::string read(uint64_t offset, size_t bytes) const;

  Descriptor file_;
};

// A process of a puzzle's rules, held to their limits. It and its children end when this is
// destroyed, or when the runner ends, however that happens.
class RulesProcess {
 public:
  // Throws RulesFault if it cannot start. What it prints goes to errors(), unless `launch` has
  // another place for its output.
  RulesProcess(const RulesDeclaration& rules, Launch launch);
  RulesProcess(const RulesProcess&) = delete;
  RulesProcess& operator=(const RulesProcess&) = delete;
  ~RulesProcess();

  // Another call of the rules has begun.
  void restart_clock();

  // Call while waiting, at least every few milliseconds. Throws Halted, and RulesFault for a limit.
  void look();

  // Nothing while it runs.
  std::optional<int> wait_status() const;

  // "exited with status 3", and the last that it printed.
  std::string describe_end(int status) const;

 private:
  const RulesDeclaration& rules_;
  Printout errors_;
  Pipe lifeline_ = Pipe::open();
  pid_t id_ = 0;
  std::chrono::steady_clock::time_point last_look_;
  TimeGauge time_;
};

}  // namespace puzzlebench

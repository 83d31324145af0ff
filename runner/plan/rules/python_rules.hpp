#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/plan/rules/rules_process.hpp"

namespace puzzlebench {

// Calls of the functions in a file of rules, as python_driver.py takes them.
class PythonCalls {
 public:
  void add(std::string_view function, std::initializer_list<std::string_view> arguments);

  size_t size() const { return size_; }
  const std::string& text() const { return text_; }

 private:
  size_t size_ = 0;
  std::string text_;
};

// A Python process that has loaded the rules, and stays alive. It serves one thread at a time.
class PythonRules {
 public:
  explicit PythonRules(const RulesDeclaration& rules);  // Throws RulesFault.

  // What each call returned. Throws Halted and RulesFault, after which this is of no more use.
  std::vector<std::optional<std::string>> run(const PythonCalls& calls);

 private:
  std::string exchange(std::string_view request, size_t lines);
  uint64_t calls_begun() const;

  Descriptor socket_;
  Descriptor progress_;  // In which it counts the calls that it has begun.
  uint64_t calls_sent_ = 0;
  std::optional<RulesProcess> process_;
};

}  // namespace puzzlebench

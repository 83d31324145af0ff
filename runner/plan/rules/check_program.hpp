#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runner/plan/rules/rules_declaration.hpp"

namespace puzzlebench {

// Runs a puzzle's `check` on one answer. What is wrong with that, or nothing for a solution. Throws
// Halted and RulesFault.
std::optional<std::string> run_check_program(const RulesDeclaration& rules,
                                             std::string_view instance, std::string_view answer);

}  // namespace puzzlebench

#pragma once

#include "core/base/numbers.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/compare/gate.hpp"

namespace puzzlebench {

// Without its sign, "5" and "0.05" could each mean either of two things.
inline double read_threshold(std::string_view text) {
  const auto percent =
      text.ends_with('%') ? parse_real(text.substr(0, text.size() - 1)) : std::nullopt;
  if (percent) return *percent / 100;
  throw InputError("--threshold must be a percentage, such as 5%, not " + quote(text));
}

inline GateSettings read_gate_settings(const GateArguments& arguments) {
  return {.threshold = read_threshold(arguments.threshold),
          .sample_time = read_duration(arguments.sample_time),
          .jobs = read_jobs(arguments.jobs)};
}

}  // namespace puzzlebench

// The words of the plugin that runs commands, which the runner reads back to explain a failure.
#pragma once

#include <algorithm>
#include <string_view>

namespace puzzlebench {

// In a failed program's log, this parts its standard error from its output.
inline constexpr std::string_view output_heading = "[its standard output began:]\n";

// It follows the exit status in the reason for a crash, if nothing else was amiss.
inline constexpr std::string_view after_answers_hint =
    ", after its answer; if that is its way, list the status under `statuses`";

struct ProgramLog {
  std::string_view errors, output;

  explicit ProgramLog(std::string_view log) : errors(log.substr(0, log.rfind(output_heading))) {
    output = log.substr(std::min(errors.size() + output_heading.size(), log.size()));
  }
};

}  // namespace puzzlebench

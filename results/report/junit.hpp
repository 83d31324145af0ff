// JUnit XML as GitLab and Jenkins read it. Every string here may be users' text, as it came.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace puzzlebench {

enum class JunitStatus : uint8_t { passed, failure, error, skipped };

// GitLab keeps one case for each pair of classname and name.
struct JunitCase {
  std::string classname, name;
  std::optional<double> seconds;
  JunitStatus status = JunitStatus::passed;
  std::string message;               // Why it did not pass.
  std::vector<std::string> details;  // Lines that follow the message; if it passed, its output.
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
};

std::string junit_document(const std::vector<JunitSuite>& suites);

}  // namespace puzzlebench

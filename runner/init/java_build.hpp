// The gate has to build a solver's earlier commits. For plain Java, the command that runs the
// solver shows how. Any other build has flags or targets that only its author knows.
#pragma once

#include <string>
#include <vector>

namespace puzzlebench {

// The `javac` command that makes the class which `words` run in the current folder. Empty if they
// are no such command, or if its source does not compile by itself. Throws Halted.
std::vector<std::string> find_java_build(const std::vector<std::string>& words);

}  // namespace puzzlebench

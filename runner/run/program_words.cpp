#include "runner/run/program_words.hpp"

#include <algorithm>
#include <sstream>

#include "core/base/program_log.hpp"

namespace puzzlebench {
namespace {

constexpr size_t most_lines = 12, most_columns = 200;

std::vector<std::string> quoted_lines(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    if (!line.empty()) lines.push_back("    " + line.substr(0, most_columns));
  }
  return lines;
}

}  // namespace

std::vector<std::string> program_words(std::string_view log) {
  const ProgramLog parts(log);
  std::vector<std::string> lines = quoted_lines(parts.errors);
  if (lines.size() > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
  if (!lines.empty()) lines.insert(lines.begin(), "  Its standard error ended:");
  std::vector<std::string> output = quoted_lines(parts.output);
  output.resize(std::min(output.size(), most_lines));
  if (!output.empty()) lines.emplace_back("  Its output began:");
  lines.insert(lines.end(), output.begin(), output.end());
  return lines;
}

}  // namespace puzzlebench

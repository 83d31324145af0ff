#include "runner/micro/reporters.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

#include "core/base/files.hpp"

namespace puzzlebench {
namespace {

// Google Benchmark 1.8 renamed the member.
template <class Run>
bool has_failed(const Run& run) {
  if constexpr (requires { run.skipped; }) {
    return run.skipped != 0;
  } else {
    return run.error_occurred;
  }
}

// As the library reads it: the last flag, or else the environment.
std::string flag_value(std::span<char* const> flags, std::string_view prefix,
                       const char* variable) {
  const char* const inherited = std::getenv(variable);
  std::string value = inherited != nullptr ? inherited : "";
  for (const std::string_view flag : flags) {
    if (flag.starts_with(prefix)) value = flag.substr(prefix.size());
  }
  return value;
}

}  // namespace

// Debian's library warns that it was built as DEBUG, which says nothing of the plugins.
bool SoundRowsReporter::ReportContext(const Context& context) {
  std::stringstream remarks;
  inner_.SetOutputStream(&GetOutputStream());
  inner_.SetErrorStream(&remarks);
  const bool go_on = inner_.ReportContext(context);
  inner_.SetErrorStream(&GetErrorStream());
  for (std::string line; std::getline(remarks, line);) {
    if (line.find("built as DEBUG") == std::string::npos) GetErrorStream() << line << '\n';
  }
  return go_on;
}

void SoundRowsReporter::ReportRuns(const std::vector<Run>& runs) {
  std::vector<Run> sound = runs;
  std::erase_if(sound, has_failed<Run>);
  if (!sound.empty()) inner_.ReportRuns(sound);
}

void SoundRowsReporter::Finalize() {
  inner_.Finalize();
  wrote_all_ = GetOutputStream().flush().good();
}

std::unique_ptr<benchmark::BenchmarkReporter> make_file_reporter(std::span<char* const> flags) {
  const std::string path = flag_value(flags, "--benchmark_out=", "BENCHMARK_OUT");
  if (path.empty()) return nullptr;
  write_file(path, "");
  const std::string format = flag_value(flags, "--benchmark_out_format=", "BENCHMARK_OUT_FORMAT");
  if (format == "console") {
    return std::make_unique<benchmark::ConsoleReporter>(benchmark::ConsoleReporter::OO_None);
  }
  BENCHMARK_DISABLE_DEPRECATED_WARNING
  if (format == "csv") return std::make_unique<benchmark::CSVReporter>();
  BENCHMARK_RESTORE_DEPRECATED_WARNING
  return std::make_unique<benchmark::JSONReporter>();
}

}  // namespace puzzlebench

#include "core/base/files.hpp"
#include "results/reports.hpp"
#include "results/stored_run.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {

int report_command(const ReportArguments& arguments) {
  read_choice("format", arguments.format, {"text", "json"});
  const Summary summary =
      StoredRun({arguments.directories.begin(), arguments.directories.end()}).summarise();
  const std::string report = arguments.format == "json"
                                 ? json_report(summary)
                                 : text_report(summary, arguments.directories.front(),
                                               !arguments.output && wants_colour());
  if (arguments.output) {
    write_file(*arguments.output, report);
  } else {
    write_standard_output(report);
  }
  return summary.exit_status();
}

}  // namespace puzzlebench

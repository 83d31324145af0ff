#include "core/base/files.hpp"
#include "results/reports.hpp"
#include "results/run_directory.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {

int report_command(const ReportArguments& arguments) {
  read_choice("format", arguments.format, {"text", "json"});
  const Summary summary = load_run(arguments.directory);
  const std::string report =
      arguments.format == "json"
          ? json_report(summary)
          : text_report(summary, arguments.directory, !arguments.output && wants_colour());
  if (arguments.output) {
    write_file(*arguments.output, report);
  } else {
    write_standard_output(report);
  }
  return summary.exit_status();
}

}  // namespace puzzlebench

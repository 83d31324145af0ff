#include "core/base/files.hpp"
#include "results/charts/figures.hpp"
#include "results/charts/run_charts.hpp"
#include "results/history/trend.hpp"
#include "results/output_path.hpp"
#include "results/report/reports.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {

static ReportOptions report_options(const ReportArguments& arguments, const Summary& summary) {
  if (!arguments.relative_to) return {};
  std::vector<std::string_view> names;
  for (const ResultView& result : result_views(summary)) {
    if (std::ranges::count(names, result.strategy.name) == 0)
      names.emplace_back(result.strategy.name);
  }
  read_choice("strategy", *arguments.relative_to, names);
  return {*arguments.relative_to};
}

static int report_history(const ReportArguments& arguments) {
  if (arguments.directories.size() > 1 || arguments.relative_to) {
    throw InputError("a history is reported alone, and relative to its own reference commits");
  }
  const Trend trend(read_history(arguments.directories.front()));
  if (arguments.figures) write_figures(trend_charts(trend), *arguments.figures);
  const std::string report = trend_report(trend, arguments.format);
  arguments.output ? write_file_atomically(*arguments.output, report)
                   : write_standard_output(report);
  return exit_fine;
}

int report_command(const ReportArguments& arguments) {
  const std::string& format = arguments.format;
  read_choice("format", format, report_formats);
  if (arguments.output) check_output_path(*arguments.output);
  if (holds_history(arguments.directories.front())) return report_history(arguments);
  const Study study({arguments.directories.begin(), arguments.directories.end()});
  const Summary& summary = study.summary();
  const ReportOptions options = report_options(arguments, summary);
  if (arguments.figures) write_figures(all_charts(summary, options), *arguments.figures);

  const std::string name = arguments.output.value_or("stdout");
  Descriptor file;
  const auto write = [&](std::string_view text) {
    // Only CSV comes in pieces.
    if (arguments.output && format != "csv") return write_file_atomically(name, text);
    if (arguments.output && !file.is_open()) file = create_file(name);
    write_all(file.is_open() ? file.get() : STDOUT_FILENO, text, name);
  };
  if (format == "text") {
    write(text_report(summary, arguments.directories.front(), !arguments.output && wants_colour(),
                      options));
  }
  if (format == "markdown") write(markdown_report(summary, options));
  if (format == "html") write(html_report(summary, options));
  if (format == "latex") write(latex_report(summary, options));
  if (format == "junit") write(junit_report(summary));
  if (format == "json") write(json_report(summary, options));
  if (format == "csv") write_csv_report(study, write);
  return summary.exit_status();
}

}  // namespace puzzlebench

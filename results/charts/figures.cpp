#include "results/charts/figures.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <cstdlib>
#include <set>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/spawn.hpp"
#include "results/report/csv.hpp"

namespace puzzlebench {
namespace {

// Safe in a shell and in \includegraphics, and unlike any that is taken, even ignoring case.
std::string figure_stem(const Chart& chart, std::set<std::string>& taken) {
  constexpr size_t longest = 80;
  std::string stem = chart.kind + '-';
  for (const unsigned char letter : chart.subject.substr(0, longest)) {
    if (std::isalnum(letter) != 0) stem += static_cast<char>(std::tolower(letter));
    if (std::isalnum(letter) == 0 && !stem.ends_with('-')) stem += '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  std::string unique = stem;
  for (int copy = 2; !taken.insert(unique).second; ++copy)
    unique = fmt::format("{}-{}", stem, copy);
  return unique;
}

std::string figure_csv(const Chart& chart) {
  constexpr std::array bounds{"", "at_least", "at_most"};
  std::string csv = fmt::format("series,{},{},low,high,bound,label\n", csv_text(chart.x.key),
                                csv_text(chart.y.key));
  for (const Series& series : chart.series) {
    if (series.shape == Shape::guide) continue;
    for (const Point& point : series.points) {
      csv +=
          fmt::format("{},{},{},{},{},{}\n", csv_text(series.name), point.x,
                      chart.rows.empty() ? fmt::to_string(point.y)
                                         : csv_text(chart.rows[static_cast<size_t>(point.y)].name),
                      point.high > 0 ? fmt::format("{},{}", point.low, point.high) : ",",
                      bounds.at(static_cast<size_t>(point.bound)), csv_text(point.label));
    }
  }
  return csv;
}

void run_gnuplot(const std::string& script) {
  const Descriptor input(memfd_create("figures", MFD_CLOEXEC));
  if (!input.is_open()) throw_system_error("the script for gnuplot");
  write_all(input.get(), script, "the script for gnuplot");
  lseek(input.get(), 0, SEEK_SET);
  // The script is UTF-8. In a locale that is not, gnuplot 6 warns again and again.
  setenv("LC_ALL", "C.UTF-8", 1);
  pid_t process = 0;
  try {
    process = Launch{.arguments = {"gnuplot", "--default-settings"},
                     .input = input.get(),
                     .output = STDERR_FILENO}
                  .start();
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "--figures draws with gnuplot; install it, as with `apt-get install gnuplot-nox` ({})",
        error.what()));
  }
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  if (status != 0) throw InputError("gnuplot " + describe_wait_status(status));
}

}  // namespace

void write_figures(const std::vector<Chart>& charts, const std::filesystem::path& directory) {
  if (directory.empty()) throw InputError("the name of the folder for figures is empty");
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error) throw InputError(fmt::format("{}: {}", directory.string(), error.message()));
  std::set<std::string> taken;
  std::string script;
  std::string captions;
  for (const Chart& chart : charts) {
    const std::string stem = figure_stem(chart, taken);
    write_file(directory / (stem + ".csv"), figure_csv(chart));
    script += gnuplot_script(chart, std::filesystem::absolute(directory) / stem);
    captions +=
        fmt::format("{}\n{}\n\n", stem,
                    printable(fmt::format("{}. {} {}", chart.title, chart.caption, chart.note)));
  }
  write_file(directory / "captions.txt", captions);
  run_gnuplot(script);
}

}  // namespace puzzlebench

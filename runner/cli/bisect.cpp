#include "runner/history/bisect.hpp"

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "results/history/trend.hpp"
#include "runner/cli/gate_arguments.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {

int bisect_command(const BisectArguments& arguments) {
  const GateSettings settings = read_gate_settings(arguments.gate);
  const Manifest manifest = load_manifest(arguments.gate.manifest.value_or(""));
  halt_on_interrupt();
  const Bisection result =
      bisect(manifest, arguments.good, arguments.bad, arguments.gate.corpora, settings, say);
  exit_on_interrupt();
  write_standard_output(text_report(result.comparison, wants_colour()) + '\n');
  if (result.kind == Bisection::Kind::no_regression) {
    write_standard_output(
        "The gate does not fail the bad commit against the good one, so there is nothing to find.\n"
        "A smaller step needs a lower --threshold.\n");
    return result.comparison.decision() == Decision::pass ? exit_failed : exit_inconclusive;
  }
  const Commit& last = result.suspects.back();
  if (result.kind == Bisection::Kind::found) {
    write_standard_output(
        fmt::format("The first bad commit is {}\n{}\n", printable(title_of(last)), last.hash));
    return exit_fine;
  }
  for (const Commit& suspect : result.suspects)
    write_standard_output("  " + printable(title_of(suspect)) + '\n');
  write_standard_output(result.suspects.size() > 1
                            ? "The search cannot narrow further: it is one of those, and all but "
                              "the last were skipped.\n"
                            : "The search cannot narrow further: it ended there, but found no "
                              "step. The loss may be gradual.\n");
  return exit_inconclusive;
}

}  // namespace puzzlebench

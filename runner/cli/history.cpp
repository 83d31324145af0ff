#include "core/base/files.hpp"
#include "results/history/trend.hpp"
#include "results/stored_run.hpp"
#include "runner/cli/gate_arguments.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/history/historian.hpp"

namespace puzzlebench {

int history_command(const HistoryArguments& arguments) {
  const GateSettings settings = read_gate_settings(arguments.gate);
  const Manifest manifest = load_manifest(arguments.gate.manifest.value_or(""));
  if (arguments.range.empty())
    throw InputError("history needs a range of commits, such as v1.0..main");
  if (std::filesystem::is_directory(arguments.out) && !find_shards(arguments.out).empty()) {
    throw InputError(arguments.out + ": holds a run; give the history a folder of its own");
  }
  halt_on_interrupt();
  extend_history(manifest, arguments.range, arguments.out, arguments.gate.corpora, settings, say);
  exit_on_interrupt();
  write_standard_output(trend_report(Trend(read_history(arguments.out)), "text"));
  return exit_fine;
}

}  // namespace puzzlebench

#include <fmt/format.h>

#include <array>
#include <chrono>

#include "core/base/files.hpp"
#include "results/output_path.hpp"
#include "runner/cli/gate_arguments.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/cli/typed_manifest.hpp"
#include "runner/compare/revision.hpp"

namespace puzzlebench {
namespace {

constexpr auto compare_usage =
    "compare needs MANIFEST --against COMMIT, MANIFEST --baseline A --candidate B, or --runs OLD "
    "NEW";

void check_outputs(const CompareArguments& arguments, std::vector<std::filesystem::path> uses) {
  for (const Typed& path : {arguments.output, arguments.markdown, arguments.junit}) {
    if (!path) continue;
    check_output_path(*path, uses);
    uses.emplace_back(*path);
  }
}

std::vector<std::filesystem::path> inputs_of(const Manifest& manifest,
                                             const Sides<std::string>& sides) {
  std::vector<std::filesystem::path> inputs = manifest.named_files();
  for (const std::string& side : {sides.baseline, sides.candidate}) {
    inputs.emplace_back(side);
    std::error_code not_a_path;
    if (!std::filesystem::is_directory(side, not_a_path)) continue;
    for (const std::filesystem::path& file : plugin_files(side)) inputs.push_back(file);
  }
  return inputs;
}

Sides<std::string> typed_sides(const CompareArguments& arguments, const Manifest& manifest) {
  if (arguments.baseline && arguments.candidate) return {*arguments.baseline, *arguments.candidate};
  const std::vector<Declaration>& typed = manifest.declarations;
  if (manifest.path.empty() && typed.size() == 2 && !arguments.baseline && !arguments.candidate) {
    return {typed[0].name.text, typed[1].name.text};
  }
  throw InputError(compare_usage);
}

// A line now and then shows that a long comparison is alive, in a CI log too.
auto progress_printer() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds pause{10};
  return [pause, last = Clock::now() - pause / 2](const std::string& progress) mutable {
    if (Clock::now() - last < pause) return;
    last = Clock::now();
    say(progress);
  };
}

Comparison compare_with_commit(const Manifest& manifest, const std::string& revision,
                               const std::vector<std::string>& corpora,
                               const GateSettings& settings) {
  const Repository repository = repository_of(manifest);
  const std::string commit = repository.commit_of(revision);
  Builds builds;
  for (const Declaration& declaration : manifest.declarations) builds.run(declaration);
  Strategies candidates;
  for (const Declaration& declaration : manifest.declarations)
    candidates.push_back(resolve(declaration));
  const Revision base(repository, manifest, commit);
  base.require_built();
  const auto baseline_of = [&](const std::string&, const std::string&) { return &base; };
  Comparison comparison =
      run_gate(plan_against(manifest, baseline_of, candidates, corpora), settings);
  if (comparison.groups.empty())
    throw InputError("nothing to compare: no corpus lists a declared strategy");
  comparison.notes = base.notes();
  comparison.names = {
      commit.starts_with(revision) ? revision : fmt::format("{} ({:.7})", revision, commit),
      "working tree"};
  return comparison;
}

Comparison comparison_of(const CompareArguments& arguments) {
  if (!arguments.runs.empty()) {
    check_outputs(arguments, {});
    return compare_runs({arguments.runs.at(0), arguments.runs.at(1)});
  }
  const GateArguments& gate = arguments.gate;
  if (!gate.manifest) throw InputError(compare_usage);
  GateSettings settings = read_gate_settings(gate);
  settings.on_progress = progress_printer();
  const Manifest manifest = arguments.solvers.question.puzzle.empty()
                                ? load_manifest(*gate.manifest)
                                : typed_manifest(arguments.solvers, {*gate.manifest});
  if (arguments.against) {
    check_outputs(arguments, manifest.named_files());
    halt_on_interrupt();  // So that a checkout that is half built is removed.
    return compare_with_commit(manifest, *arguments.against, gate.corpora, settings);
  }
  const Sides<std::string> sides = typed_sides(arguments, manifest);
  check_outputs(arguments, inputs_of(manifest, sides));
  Comparison comparison = run_gate(
      plan_pairs(manifest, sides, gate.corpora, typed_convention(arguments.solvers)), settings);
  comparison.names = sides;
  return comparison;
}

}  // namespace

int compare_command(const CompareArguments& arguments) {
  const size_t format = read_choice("format", arguments.format, compare_formats);
  const Comparison comparison = comparison_of(arguments);
  exit_on_interrupt();
  const std::array reports{text_report(comparison, !arguments.output && wants_colour()),
                           markdown_report(comparison), junit_report(comparison),
                           json_report(comparison)};
  if (arguments.markdown) write_file_atomically(*arguments.markdown, reports[1]);
  if (arguments.junit) write_file_atomically(*arguments.junit, reports[2]);
  if (arguments.output) {
    write_file_atomically(*arguments.output, reports.at(format));
  } else {
    write_standard_output(reports.at(format));
  }
  if (comparison.decision() == Decision::fail) return exit_failed;
  return comparison.decision() == Decision::pass ? exit_fine : exit_inconclusive;
}

}  // namespace puzzlebench

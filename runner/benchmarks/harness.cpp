// What the harness itself costs for each Sudoku, part by part. See
// docs/maintainers/measurements.md.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "core/base/files.hpp"
#include "core/base/spawn.hpp"
#include "runner/plan/file_sequence.hpp"
#include "runner/plan/manifest.hpp"
#include "runner/plan/registry.hpp"
#include "runner/settings/values.hpp"
#include "runner/supervise/supervisor.hpp"

namespace puzzlebench {
namespace {

const Question& question() {
  static const Question solve = make_question(find_puzzle("sudoku"), "solve", std::nullopt);
  return solve;
}

InstanceList easy_puzzles(uint64_t count) {
  const Recipe recipe(find_family(question().puzzle->families(), "easy"), 1);
  InstanceList puzzles;
  for (uint64_t i = 0; i < count; ++i) puzzles.add(recipe.generate(i).instance);
  return puzzles;
}

void report_each(benchmark::State& state, size_t instances) {
  using benchmark::Counter;
  state.counters["per_instance"] = Counter(static_cast<double>(instances),
                                           Counter::kIsIterationInvariantRate | Counter::kInvert);
}

// With `csv`, each puzzle has 0 for its blanks and 81 digits beside it.
void read_puzzles(benchmark::State& state, bool csv) {
  constexpr size_t repeats = 64;
  const InstanceList puzzles = easy_puzzles(max_chunk_instances);
  std::string text;
  for (size_t i = 0; i < puzzles.size(); ++i) {
    std::string line(puzzles[i]);
    if (csv) std::ranges::replace(line, '.', '0');
    text += line;
    if (csv) text.append(1, ',').append(line.size(), '5');
    text += '\n';
  }
  const Descriptor file(memfd_create("puzzles", MFD_CLOEXEC));
  for (size_t i = 0; i < repeats; ++i) write_all(file.get(), text, "puzzles");

  InstanceList chunk;
  for ([[maybe_unused]] auto round : state) {
    FileSequence files(*question().puzzle, {"/proc/self/fd/" + std::to_string(file.get())});
    while (files.read(chunk, max_chunk_instances)) benchmark::DoNotOptimize(chunk);
  }
  report_each(state, repeats * puzzles.size());
}
BENCHMARK_CAPTURE(read_puzzles, one_line, false)->UseRealTime();
BENCHMARK_CAPTURE(read_puzzles, csv, true)->UseRealTime();

// Copying a chunk in, the round trip, the cursor, sampled clocks, and collecting the claims.
void supervise(benchmark::State& state, const Declaration& declaration, uint64_t instances) {
  const InstanceList puzzles = easy_puzzles(instances);
  const Strategy strategy = resolve(declaration);
  SharedInput input;
  Supervisor supervisor(strategy, question(), input, LimitSettings{}.for_worker());
  FailureBudget budget;
  for ([[maybe_unused]] auto round : state) {
    input.load(puzzles, question());
    if (!supervisor.execute(instances, budget).claims.reasons.empty())
      state.SkipWithError("it failed");
  }
  report_each(state, instances);
}
BENCHMARK_CAPTURE(supervise, idle_plugin, {.solver = PluginFile{IDLE_PLUGIN}}, max_chunk_instances)
    ->UseRealTime();
BENCHMARK_CAPTURE(supervise, echo_program, {.solver = Command{{"/bin/echo", "0"}}}, 64)
    ->UseRealTime();

void bare_spawn_of_echo(benchmark::State& state) {
  const Descriptor sink(open("/dev/null", O_WRONLY | O_CLOEXEC));
  const Launch echo{.arguments = {"/bin/echo", "0"}, .output = sink.get()};
  for ([[maybe_unused]] auto round : state) waitpid(echo.start(), nullptr, 0);
  report_each(state, 1);
}
BENCHMARK(bare_spawn_of_echo)->UseRealTime();

}  // namespace
}  // namespace puzzlebench

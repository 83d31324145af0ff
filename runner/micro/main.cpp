// puzzlebench-micro MANIFEST [--benchmark_...]: one Google Benchmark for each strategy on each
// corpus. An iteration sweeps the whole corpus, as a loop over a few instances would train the
// branch predictor on them.
#include <fcntl.h>
#include <fmt/format.h>

#include <cstdio>
#include <iostream>

#include "core/base/files.hpp"
#include "results/output_path.hpp"
#include "results/report/wording.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/micro/flags.hpp"
#include "runner/micro/reporters.hpp"
#include "runner/micro/sweeper.hpp"
#include "runner/plan/machine.hpp"

namespace puzzlebench {
namespace {

// While this lives, what a plugin prints goes to standard error, and so not into the JSON.
class Hush {
 public:
  Hush() { point_output_at(STDERR_FILENO); }
  ~Hush() { point_output_at(results_.get()); }

 private:
  static void point_output_at(int descriptor) {
    std::fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
  }

  Descriptor results_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
};

// One benchmark. Nothing is loaded or checked until it runs, so a filter saves that work too.
class Subject {
 public:
  Subject(const Corpus& corpus, const Entrant& entrant, std::deque<HeldChunk>& chunks)
      : corpus_(corpus), entrant_(entrant), chunks_(chunks) {}

  std::string name() const {
    return printable(corpus_.settings.name.text + "/" + entrant_.strategy.name);
  }
  int status() const { return status_; }
  bool was_measured() const { return auditioned_ && !withdrawn_; }
  bool was_withdrawn() const { return withdrawn_; }

  // No exception may leave, or the library would not finish its report.
  void operator()(benchmark::State& state) {
    looped_ = false;
    try {
      if (!std::exchange(auditioned_, true)) {
        if (chunks_.empty()) chunks_ = hold_corpus(corpus_);
        withdraw_on(audition(corpus_, entrant_, chunks_));
      }
      if (!withdrawn_) measure(state);
    } catch (const std::exception& error) {
      withdraw(exit_bad_input, error.what());
    }
    // The library aborts if only some repetitions are skipped, so the reporters drop the rows.
    while (!looped_ && state.KeepRunningBatch(state.max_iterations)) {
    }
  }

 private:
  void measure(benchmark::State& state) {
    const Hush hush;
    Sweeper sweeper(entrant_.strategy, corpus_.settings.question, chunks_);
    bool answered = sweeper.sweep();  // To warm up.
    auto left = state.max_iterations;
    for ([[maybe_unused]] const auto iteration : state) {
      if (--left == 0 && answered) {  // The sweep that is checked must write its own witnesses.
        state.PauseTiming();
        sweeper.erase_witnesses();
        state.ResumeTiming();
      }
      answered = answered && sweeper.sweep();
    }
    looped_ = true;
    withdraw_on(sweeper.find_failure());

    const auto instances = static_cast<int64_t>(corpus_.survey.instances);
    state.SetItemsProcessed(state.iterations() * instances);
    const auto solved = static_cast<double>((state.iterations() + 1) * instances);
    const std::vector<std::string>& counters = entrant_.strategy.description.counter_names;
    std::string label;
    for (size_t i = 0; i < counters.size(); ++i) {
      label += fmt::format("{}{}={:.4g}", i > 0 ? " " : "", printable(counters[i]),
                           static_cast<double>(sweeper.total_of(i)) / solved);
    }
    state.SetLabel(label);
  }

  void withdraw_on(const std::optional<Failure>& failure) {
    if (!failure) return;
    const auto& [outcome, finding] = *failure;
    withdraw(is_failure(outcome, entrant_.may_time_out) ? exit_failed : exit_fine,
             name() + " is not timed: " + ListedFinding{name_of(outcome), finding}.sentence());
  }

  void withdraw(int status, std::string_view message) {
    withdrawn_ = true;
    status_ = status;
    say(message);
  }

  const Corpus& corpus_;
  const Entrant& entrant_;
  std::deque<HeldChunk>& chunks_;  // Shared by the corpus's subjects.
  bool auditioned_ = false, looped_ = false, withdrawn_ = false;
  int status_ = exit_fine;
};

void register_subject(Subject& subject) {
  // The library's default clock sees neither a solver's other threads nor its sleep.
  benchmark::RegisterBenchmark(subject.name().c_str(), std::ref(subject))
      ->MeasureProcessCPUTime()
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

void describe_binaries(const Plan& plan) {
  std::map<std::string, std::string> context{{"harness", harness_build()}};
  for (const Corpus& corpus : plan) {
    const std::string_view puzzle = corpus.settings.question.puzzle->facts().name;
    for (const Entrant& entrant : corpus.entrants) {
      context[fmt::format("hash {} {}", puzzle, printable(entrant.strategy.name))] = entrant.hash;
    }
  }
  for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
}

// Returns how many benchmarks matched the filter.
size_t run_benchmarks(const MicroFlags& flags, const std::deque<Subject>& subjects) {
  const auto is_withdrawn = [&](const std::string& name) {
    return std::ranges::any_of(subjects, [&](const Subject& subject) {
      return subject.was_withdrawn() && subject.name() == name;
    });
  };
  SoundRowsReporter display(*benchmark::CreateDefaultDisplayReporter(), flags.format, is_withdrawn);
  if (flags.out.empty()) return benchmark::RunSpecifiedBenchmarks(&display);

  std::ostringstream report;
  const auto inner = make_file_reporter(flags.out_format);
  SoundRowsReporter file(*inner, flags.out_format, is_withdrawn);
  file.divert_to(report);
  const size_t matched = benchmark::RunSpecifiedBenchmarks(&display, &file);
  if (file.has_rows()) write_file(flags.out, report.str());
  return matched;
}

int run_micro(const MicroFlags& flags) {
  const Manifest manifest = load_manifest(flags.manifest);
  if (!flags.out.empty()) {
    std::vector<std::filesystem::path> inputs = files_named_by(manifest);
    inputs.emplace_back(flags.manifest);
    check_output_path(flags.out, inputs);
  }
  const Plan plan = make_plan({manifest});

  describe_binaries(plan);
  std::deque<std::deque<HeldChunk>> corpora;
  std::deque<Subject> subjects;
  for (const Corpus& corpus : plan) {
    std::deque<HeldChunk>& chunks = corpora.emplace_back();
    for (const Entrant& entrant : corpus.entrants) {
      const Subject subject(corpus, entrant, chunks);
      if (entrant.is_command()) {
        say(subject.name() + " is left out: it is a command, not a plugin");
      } else {
        register_subject(subjects.emplace_back(subject));
      }
    }
  }
  if (run_benchmarks(flags, subjects) == 0) return exit_bad_input;  // The library has said why.
  if (!std::cout.flush()) throw InputError("cannot write to standard output");

  int status = exit_fine;
  for (const Subject& subject : subjects) status = std::max(status, subject.status());
  const bool has_nothing = std::ranges::any_of(subjects, &Subject::was_withdrawn) &&
                           std::ranges::none_of(subjects, &Subject::was_measured);
  return has_nothing ? std::max<int>(status, exit_failed) : status;
}

}  // namespace
}  // namespace puzzlebench

int main(int count, char** words) {
  using namespace puzzlebench;
  exit_on_interrupt();
  try {
    return run_micro(read_flags(count, words));
  } catch (const std::exception& error) {
    say(error.what());
    return exit_bad_input;
  }
}

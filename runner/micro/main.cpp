// puzzlebench-micro MANIFEST [--benchmark_...]: one Google Benchmark for each strategy on each
// corpus. An iteration takes a fresh worker through the whole corpus.
#include <fmt/format.h>

#include <deque>
#include <iostream>

#include "core/base/files.hpp"
#include "results/output_path.hpp"
#include "results/report/wording.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/micro/flags.hpp"
#include "runner/micro/reporters.hpp"
#include "runner/plan/machine.hpp"
#include "runner/timing/answer_check.hpp"

namespace puzzlebench {
namespace {

// Nothing is read or checked until it runs, so a filter saves that work too.
class Benchmark {
 public:
  Benchmark(const Manifest& manifest, const Corpus& corpus, const Strategy& strategy)
      : manifest_(manifest), corpus_name_(corpus.settings.name.text), strategy_(strategy) {}

  std::string name() const { return printable(corpus_name_ + "/" + strategy_.name); }
  int status() const { return status_.value_or(exit_fine); }
  bool was_measured() const { return timer_ && !status_; }
  bool was_withdrawn() const { return status_.has_value(); }

  // No exception may leave, or the library would not finish its report.
  void operator()(benchmark::State& state) {
    try {
      if (!timer_ && !status_) prepare();
      if (!status_) return measure(state);
    } catch (const LateFailure& late) {
      withdraw_on(late.failure);
    } catch (const std::exception& error) {
      withdraw(exit_bad_input, error.what());
    }
    // The library aborts if only some repetitions are skipped, so the reporters drop the rows.
    const auto left = std::max<int64_t>(state.max_iterations - state.iterations(), 1);
    while (state.KeepRunningBatch(left)) {
    }
  }

 private:
  void prepare() {
    plan_ = make_plan({manifest_}, {.corpora = {corpus_name_}, .strategies = {strategy_.name}});
    const Corpus& corpus = plan_.front();
    constexpr ListLimits everything{SIZE_MAX, SIZE_MAX};
    const CheckedAnswers checked =
        check_answers(corpus, usable_cores(), sample_.emplace(corpus, everything, everything));
    if (const AnswerSheet& sheet = checked.sheets.front(); !sheet.findings.empty()) {
      const auto& [instance, finding] = *sheet.findings.begin();
      return withdraw_on({sheet.at(instance), finding});
    }
    work_.emplace(corpus, sample_->shuffled());
    timer_.emplace(*work_, 0, checked.first_pass(0, 0));
    slices_ = slices_of(sample_->in_order(), timer_->max_slice_size());
    timer_->calibrate(std::span(slices_).first(1));
  }

  void measure(benchmark::State& state) {
    const std::vector<std::string>& counters = strategy_.description.counter_names;
    Cost total;
    while (state.KeepRunning()) {
      timer_->restart();
      for (const Instances slice : slices_) {
        Cost cost = timer_->time(slice);
        total.take_share(cost, 1, 1);
      }
    }
    const auto solved = static_cast<double>(state.iterations() * sample_->in_order().size());
    const auto seconds = [](uint64_t time_ns) { return static_cast<double>(time_ns) / 1e9; };
    state.counters[time_counter] = {seconds(total.time_ns), benchmark::Counter::kAvgIterations};
    state.counters[cpu_counter] = {seconds(total.cpu_ns), benchmark::Counter::kAvgIterations};
    state.counters[rate_counter] = solved / seconds(total.time_ns);
    std::string label;
    for (size_t i = 0; i < counters.size(); ++i) {
      label += fmt::format("{}{}={:.4g}", i > 0 ? " " : "", printable(counters[i]),
                           static_cast<double>(total.counters[i]) / solved);
    }
    state.SetLabel(label);
  }

  void withdraw_on(const Failure& failure) {
    const int status =
        is_failure(failure.outcome, strategy_.may_time_out) ? exit_failed : exit_fine;
    withdraw(failure.outcome == Outcome::unconfirmed ? exit_inconclusive : status,
             name() + " is not timed: " +
                 ListedFinding{name_of(failure.outcome), failure.finding}.sentence());
  }

  void withdraw(int status, std::string_view message) {
    status_ = status;
    say(message);
  }

  const Manifest& manifest_;
  const std::string& corpus_name_;
  const Strategy& strategy_;
  Plan plan_;
  std::optional<Sample> sample_;
  std::optional<TimedWork> work_;
  std::optional<Stopwatch> timer_;
  std::vector<Instances> slices_;
  std::optional<int> status_;  // Set once it is withdrawn.
};

void describe_binaries(const Plan& plan) {
  std::map<std::string, std::string> context{{"harness", harness_build()}};
  for (const Corpus& corpus : plan) {
    const std::string_view puzzle = corpus.settings.question.puzzle->facts().name;
    for (const Strategy& strategy : corpus.strategies) {
      context[fmt::format("hash {} {}", puzzle, printable(strategy.name))] = strategy.record().hash;
    }
  }
  for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
}

// Returns how many benchmarks matched the filter.
size_t run_benchmarks(const MicroFlags& flags, const std::deque<Benchmark>& benchmarks) {
  const auto is_withdrawn = [&](const std::string& name) {
    return std::ranges::any_of(benchmarks, [&](const Benchmark& one) {
      return one.was_withdrawn() && one.name() == name;
    });
  };
  SoundRowsReporter display(*benchmark::CreateDefaultDisplayReporter(), flags.format, is_withdrawn);
  if (flags.out.empty()) return benchmark::RunSpecifiedBenchmarks(&display);

  std::ostringstream report;
  const auto inner = make_file_reporter(flags.out_format);
  SoundRowsReporter file(*inner, flags.out_format, is_withdrawn);
  file.divert_to(report);
  const size_t matched = benchmark::RunSpecifiedBenchmarks(&display, &file);
  if (file.has_rows()) write_file_atomically(flags.out, report.str());
  return matched;
}

int run_micro(const MicroFlags& flags) {
  Manifest manifest = load_manifest(flags.manifest);
  if (!flags.out.empty()) check_output_path(flags.out, manifest.named_files());
  for (CorpusSettings& corpus : manifest.corpora) corpus.limits.timeouts = 1;
  const Plan plan = make_plan({manifest});

  describe_binaries(plan);
  std::deque<Benchmark> benchmarks;
  for (const Corpus& corpus : plan) {
    for (const Strategy& strategy : corpus.strategies) {
      Benchmark& one = benchmarks.emplace_back(manifest, corpus, strategy);
      if (strategy.is_command) {
        say(one.name() + " is left out: it is a command, not a plugin");
        continue;
      }
      // NOLINTNEXTLINE(readability-redundant-string-cstr): Debian 12's library takes no string
      benchmark::RegisterBenchmark(one.name().c_str(), std::ref(one))
          ->MeasureProcessCPUTime()
          ->UseRealTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }
  if (run_benchmarks(flags, benchmarks) == 0) return exit_bad_input;  // The library has said why.
  if (!std::cout.flush()) throw InputError("cannot write to standard output");

  for (const int status : {exit_bad_input, exit_failed, exit_inconclusive}) {
    if (std::ranges::count(benchmarks, status, &Benchmark::status) > 0) return status;
  }
  const bool has_nothing = std::ranges::any_of(benchmarks, &Benchmark::was_withdrawn) &&
                           std::ranges::none_of(benchmarks, &Benchmark::was_measured);
  return has_nothing ? exit_failed : exit_fine;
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

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/files.hpp"
#include "results/evidence.hpp"
#include "results/report/reports.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/progress_bar.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/cli/typed_manifest.hpp"
#include "runner/engine/chunk_source.hpp"
#include "runner/plan/repository.hpp"
#include "runner/run/program_words.hpp"
#include "runner/run/run_plan.hpp"
#include "runner/strategy/typed_command.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

Shard read_shard(const Typed& typed) {
  if (!typed) return {};
  constexpr uint64_t max_shards = 100'000;
  const size_t slash = typed->find('/');
  if (slash == std::string::npos) throw InputError("--shard must be I/N, not " + quote(*typed));
  const uint64_t count =
      read_whole("the N of --shard I/N", typed->substr(slash + 1), 1, max_shards);
  return {read_whole("the I of --shard I/N", typed->substr(0, slash), 1, count), count};
}

// It is no error, but the solver's author must not take the pass for their own.
void mention_unused_solvers(const Manifest& manifest, const Plan& plan) {
  for (const Declaration& declaration : manifest.declarations) {
    const PlacedText& name = declaration.name;
    const auto lists_it = [&](const Corpus& corpus) {
      return corpus.settings.name.place.file == name.place.file &&
             find_strategy(corpus.strategies, name.text) != nullptr;
    };
    if (std::ranges::any_of(plan, lists_it)) continue;
    say(fmt::format("{}:{}: note: no corpus lists strategy {}, so it is not run", name.place.file,
                    name.place.line, quote(name.text)));
  }
}

void mention_corpus_faults(const Plan& plan, const Summary& summary) {
  for (size_t i = 0; i < plan.size(); ++i) {
    if (summary.corpora()[i].faults.empty()) continue;
    const Finding& first = summary.corpora()[i].faults.begin()->second;
    const Place& corpus = plan[i].settings.name.place;
    say(fmt::format(
        "{}: the corpus is at fault at instance {}: {}",
        first.place.empty() ? fmt::format("{}:{}", corpus.file, corpus.line) : first.place,
        first.instance, first.reason));
  }
}

// What went wrong is seldom in the verdict when a program gives no answer at all.
void explain_first_failures(const Plan& plan, const Summary& summary) {
  std::set<std::string> explained;
  for (size_t i = 0; i < plan.size(); ++i) {
    for (size_t k = 0; k < plan[i].strategies.size(); ++k) {
      const Strategy& strategy = plan[i].strategies[k];
      const Tally& tally = summary.corpora()[i].tallies[k];
      const auto first = std::ranges::find_if(tally.failures, [](const auto& entry) {
        const Failure& failure = entry.second;
        return (failure.outcome == Outcome::crash || failure.outcome == Outcome::wrong) &&
               !failure.finding.reproducer.empty() &&
               read_start_of_answer(failure.finding.reproducer) == std::vector<std::string>{"?"};
      });
      if (!strategy.is_command || first == tally.failures.end()) continue;
      if (!explained.insert(strategy.name).second) continue;
      const Finding& finding = first->second.finding;
      say(fmt::format("{} gave no answer to instance {} of {}: {}", strategy.name, finding.instance,
                      plan[i].settings.name.text, finding.reason));
      const std::string log = read_file(fs::path(finding.reproducer) / log_file, size_t{1} << 20);
      for (const std::string& line : program_words(log)) say(line);
      const auto& command = std::get<Command>(strategy.declaration->solver);
      say("  To find out how it wants to be called, and how it says that there is no solution:");
      say(fmt::format("    puzzlebench init {} -- {}",
                      plan[i].settings.question.puzzle->facts().name,
                      command.function.empty() ? join_command(command.words) : command.function));
    }
  }
}

Plan plan_of(const RunArguments& arguments) {
  if (!arguments.solvers.question.puzzle.empty()) {
    return make_plan({typed_manifest(arguments.solvers, arguments.files, arguments.strategies)},
                     {.corpora = arguments.corpora});
  }
  std::vector<Manifest> manifests;
  for (const std::string& file : arguments.files) {
    try {
      manifests.push_back(load_manifest(file));
    } catch (const InputError& error) {
      if (file.ends_with(".yaml") || file.ends_with(".yml")) throw;
      throw InputError(fmt::format("{} (for a file of instances, add --puzzle)", error.what()));
    }
  }
  Plan plan = make_plan(manifests, {arguments.corpora, arguments.strategies});
  if (arguments.corpora.empty() && arguments.strategies.empty()) {
    for (const Manifest& manifest : manifests) mention_unused_solvers(manifest, plan);
  }
  return plan;
}

}  // namespace

int run_command(const RunArguments& arguments) {
  const auto started = std::chrono::steady_clock::now();
  const unsigned jobs = read_jobs(arguments.jobs);
  const Shard shard = read_shard(arguments.shard);
  const Plan plan = plan_of(arguments);
  RunRecord record = make_run_record(plan, jobs);
  note_commits(plan, record);
  for (CorpusRecord& corpus : record.corpora) corpus.has_rounds &= !arguments.verdicts_only;
  if (shard.count > 1) keep_share(plan, shard, record);

  halt_on_interrupt();
  RunWriter run(arguments.out ? fs::path(*arguments.out) : make_fresh_directory("out"), record,
                arguments.resume);
  std::optional<int> cut_short;
  try {
    ProgressBar bar(run.summary());
    run_plan(plan, jobs, run, started, [&](const Summary& summary) { bar.update(summary); });
  } catch (const Halted&) {
    cut_short = exit_interrupted;
  } catch (const std::exception& error) {
    say(error.what());
    cut_short = exit_bad_input;
  }
  run.sync();
  write_file_atomically(run.directory() / report_file(shard), html_report(run.summary()));
  exit_on_interrupt();
  write_standard_output(text_report(run.summary(), run.directory(), wants_colour()));
  mention_corpus_faults(plan, run.summary());
  explain_first_failures(plan, run.summary());
  return cut_short.value_or(run.summary().exit_status());
}

}  // namespace puzzlebench

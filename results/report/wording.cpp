#include "results/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "results/units.hpp"

namespace puzzlebench {
namespace {

bool has_time_of_kind(const ResultView& result, Time::Kind kind) {
  const std::optional<Time> time = result.tally.time();
  return time && time->kind == kind;
}

bool was_timed_in_parts(const ResultView& result) {
  const Tally& tally = result.tally;
  return tally.replayed && tally.answered_all() && !(tally.timing && tally.timing->covers_corpus);
}

std::vector<const ResultView*> ranked_first(const CorpusView& corpus) {
  std::vector<const ResultView*> first;
  for (const ResultView& result : corpus.results) {
    if (corpus.done.rank_of(result.tally) == 1) first.push_back(&result);
  }
  return first;
}

std::string describe_parts(const Summary& summary) {
  std::vector<std::vector<std::string>> names(summary.parts().size());
  for (const ResultView& result : result_views(summary)) {
    std::vector<std::string>& own = names[result.tally.part];
    if (std::ranges::count(own, result.strategy.name) == 0) own.push_back(result.strategy.name);
  }
  std::vector<std::string> parts;
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    parts.push_back(fmt::format("{} in {} ({})", fmt::join(names[i], ", "),
                                summary.parts()[i].directory, summary.parts()[i].started));
  }
  return fmt::format("These strategies were timed apart, so close ranks are less sure: {}.",
                     fmt::join(parts, "; "));
}

bool was_hopeless_before(const ResultView& result) {
  return result.tally.instances > 0 &&
         result.tally.counts[Outcome::skipped] == result.tally.instances;
}

}  // namespace

std::string conclusion_of(const Summary& summary) {
  const uint64_t failures = summary.failure_count();
  const std::string failed = format_count(failures, "failure");
  if (!summary.complete() && summary.finished_instances() == summary.planned_instances()) {
    return fmt::format("INCOMPLETE: judged, with {}, but not yet timed; --resume goes on.", failed);
  }
  if (!summary.complete()) {
    return fmt::format("INCOMPLETE: a partial report on {} of {}, with {}; --resume goes on.",
                       format_count(summary.finished_instances()),
                       format_count(summary.planned_instances(), "instance"), failed);
  }
  if (failures > 0) return fmt::format("FAILED: {}.", failed);
  if (summary.has_corpus_faults()) return "FAILED: a corpus is at fault.";
  const uint64_t doubts = summary.doubt_count();
  return doubts > 0 ? fmt::format("UNCONFIRMED: {} in doubt.", format_count(doubts, "claim"))
                    : "PASSED.";
}

std::string describe_commit(const StrategyRecord& strategy) {
  if (strategy.commit.empty()) return "";
  return fmt::format("commit {:.7}{}", strategy.commit,
                     strategy.has_changes ? ", with changes" : "");
}

static std::vector<std::string> describe_work(const Summary& summary) {
  const RunRecord& run = summary.run();
  if (!summary.parts().empty()) {
    return {fmt::format("{} in {} runs, on {}.",
                        format_count(summary.finished_instances(), "instance"),
                        summary.parts().size(), fmt::join(summary.cpus(), " and "))};
  }
  std::vector<std::string> lines;
  if (summary.elapsed_ns() > 0) {
    const auto elapsed_ns = static_cast<double>(summary.elapsed_ns());
    lines.push_back(fmt::format("{} in {} ({} end to end), {} on {}.",
                                format_count(summary.finished_instances(), "instance"),
                                format_duration(elapsed_ns),
                                format_rate(1e9 * summary.finished_instances() / elapsed_ns),
                                format_count(run.jobs, "job"), fmt::join(summary.cpus(), " and ")));
  }
  if (summary.merged_shards() > 1) {
    lines.push_back(fmt::format("That is the sum over {} shards.", summary.merged_shards()));
  } else if (run.shard.count > 1) {
    lines.push_back(fmt::format("This is shard {} of {}.", run.shard.number, run.shard.count));
  }
  return lines;
}

std::vector<std::string> circumstances_of(const Summary& summary) {
  std::vector<std::string> lines = describe_work(summary);
  std::map<std::string, std::set<std::string>> names_by_commit;
  for (const ResultView& result : result_views(summary))
    names_by_commit[describe_commit(result.strategy)].insert(result.strategy.name);
  names_by_commit.erase("");
  for (const auto& [commit, names] : names_by_commit)
    lines.push_back(fmt::format("{}: {}.", fmt::join(names, ", "), commit));
  return lines;
}

std::vector<std::string> warnings_of(const Summary& summary) {
  std::vector<std::string> lines;
  if (!summary.parts().empty()) lines.push_back(describe_parts(summary));
  std::ranges::copy(summary.join_warnings(), std::back_inserter(lines));
  if (summary.cpus().size() > 1) lines.emplace_back("The times are pooled from unlike CPUs.");
  if (summary.has_unlike_loads()) {
    lines.emplace_back("The shards differ in jobs or cores; the heaviest load is shown.");
  }
  if (summary.run().jobs > summary.run().machine.usable_cores) {
    lines.emplace_back("There were more jobs than cores, which inflates the times.");
  }
  const MachineRecord& machine = summary.run().machine;
  if (!machine.has_fine_cpu_clock) {
    lines.emplace_back(
        "The CPU clock is coarse here, so times are wall times, in which threads are free.");
  }
  const auto exceeds_container = [&](const CorpusRecord& corpus) {
    return machine.container_bytes > 0 && corpus.memory_limit_bytes > machine.container_bytes;
  };
  if (std::ranges::any_of(summary.run().corpora, exceeds_container)) {
    lines.push_back(fmt::format("The container has {}, which is less than a solver's memory limit.",
                                format_bytes(machine.container_bytes)));
  }
  return lines;
}

std::vector<std::string> footnotes_of(const Summary& summary) {
  const std::vector<ResultView> results = result_views(summary);
  const bool has_interval = std::ranges::any_of(
      results, [](const ResultView& one) { return has_time_of_kind(one, Time::Kind::steady); });
  std::vector<std::string> lines{
      summary.run().format_version == 1 ? "Times are per instance, on one core."
      : has_interval
          ? "Times are per instance, in steady state. 95 of 100 repeats would fall in the interval."
          : "Times are per instance."};
  const auto add_if_any = [&](auto applies, const char* line) {
    if (std::ranges::any_of(results, applies)) lines.emplace_back(line);
  };
  const auto is_bound = [](const ResultView& one) {
    return has_time_of_kind(one, Time::Kind::at_most);
  };
  add_if_any([](const ResultView& one) { return has_time_of_kind(one, Time::Kind::at_least); },
             "> A lower bound on the instances that it tried, not ranked: it ran out of time.");
  add_if_any([](const ResultView& one) { return one.tally.par2_ns() && !one.tally.answered_all(); },
             "PAR-2 is the mean time, with twice the time limit for each unsolved instance.");
  add_if_any(
      [](const ResultView& one) {
        return one.tally.counts[Outcome::skipped] > 0 && one.tally.counts[Outcome::timeout] > 0;
      },
      "Skipped instances count as unsolved. To have them tried, raise `timeouts` in `limits`.");
  add_if_any(
      [](const ResultView& one) {
        return one.tally.counts[Outcome::skipped] > 0 && one.tally.counts[Outcome::timeout] == 0 &&
               !was_hopeless_before(one);
      },
      "Instances were skipped because the solver kept failing.");
  add_if_any(was_hopeless_before,
             "A strategy that skipped a whole corpus had run out of time at a smaller size.");
  add_if_any(
      [&](const ResultView& one) { return is_bound(one) && one.tally.timing; },
      "< An upper bound, not ranked: start-up hides the work. Use `feed: many` and flush each "
      "answer before reading on, or give the corpus `copies: 20`.");
  add_if_any([&](const ResultView& one) { return is_bound(one) && !one.tally.timing; },
             "< An upper bound, not ranked: without timed rounds, it includes start-up.");
  add_if_any(includes_process_start, "* A program: its times include process start.");
  add_if_any(was_timed_in_parts,
             "+ Timed in smaller batches, as whole ones overran the time limit.");
  for (const ResultView& result : results) {
    if (result.tally.certain_cells == 0) continue;
    lines.push_back(fmt::format(
        "{} is a heuristic: on {} it found {}.", result.strategy.name, result.corpus.name,
        describe_share(result.tally.certain_cells_found, result.tally.certain_cells)));
  }
  return lines;
}

std::string describe_corpus(const CorpusView& corpus) {
  const CorpusRecord& record = corpus.record;
  const uint64_t finished = corpus.done.finished_instances;
  return fmt::format(
      "{}, {}, {}{}", record.puzzle,
      record.task == "count" ? fmt::format("count to {}", record.limit) : record.task,
      finished < record.instances ? format_count(finished) + " of " : "",
      format_count(record.instances, "instance"));
}

bool includes_process_start(const ResultView& result) {
  return result.strategy.includes_process_start && !result.tally.timing && result.tally.time();
}

std::string label_of(const ResultView& result) {
  return fmt::format("{}{}{}", result.strategy.name, includes_process_start(result) ? "*" : "",
                     was_timed_in_parts(result) ? "+" : "");
}

std::string describe_time(const Tally& tally) {
  const std::optional<Time> time = tally.time();
  if (!time) return "-";
  const char* const sign = time->kind == Time::Kind::at_most    ? "< "
                           : time->kind == Time::Kind::at_least ? "> "
                                                                : "";
  return sign + format_duration(time->ns.value);
}

std::string describe_interval(const Tally& tally) {
  const std::optional<Time> time = tally.time();
  if (!time || time->kind != Time::Kind::steady) return "-";
  const double percent = 100 * (time->ns.high / time->ns.value - 1);
  const double below = 100 * (1 - time->ns.low / time->ns.value);
  if (percent > below + 1) return fmt::format("-{:.0f}%/+{:.0f}%", below, percent);
  return fmt::format("+-{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

std::string duration_or_dash(std::optional<double> time_ns) {
  return time_ns ? format_duration(*time_ns) : "-";
}

std::string describe_outcomes(const OutcomeCounts& counts) {
  return format_outcomes(counts, [](Outcome, std::string part) { return part; });
}

// Rounded down, so that 100% means all.
std::string describe_share(uint64_t found, uint64_t certain_cells) {
  const uint64_t tenths = 1000 * found / certain_cells;
  return fmt::format("{}.{}% of {}", tenths / 10, tenths % 10,
                     format_count(certain_cells, "certain cell"));
}

bool is_fastest(const ResultView& result) {
  return std::ranges::all_of(result.done.tallies, [&](const Tally& tally) {
    return (result.done.rank_of(tally) == 1) == (&tally == &result.tally);
  });
}

static Standing standing_so_far(const CorpusView& corpus) {
  const std::vector<const ResultView*> first = ranked_first(corpus);
  const ResultView* second = nullptr;
  std::vector<std::string> tied;
  std::string unranked;
  const auto time_ns = [](const ResultView* result) { return *result->tally.ns_per_instance(); };
  for (const ResultView& result : corpus.results) {
    const std::optional<size_t> rank = corpus.done.rank_of(result.tally);
    if (rank == 1) tied.push_back(label_of(result));
    if (rank > 1 && (second == nullptr || time_ns(&result) < time_ns(second))) second = &result;
    if (has_time_of_kind(result, Time::Kind::at_most))
      unranked = label_of(result) + " has only a bound";
    if (!rank && result.tally.ns_per_instance())
      unranked = label_of(result) + " missed certain cells";
  }
  if (first.empty())
    return {.margin = unranked.empty() ? "no strategy answered every instance" : unranked};
  if (first.size() > 1) return {.margin = fmt::format("a tie: {}", fmt::join(tied, ", "))};
  if (corpus.results.size() == 1) return {first[0], "the only strategy"};
  if (second == nullptr)
    return {first[0], unranked.empty() ? "no other answered every instance" : unranked};
  return {first[0],
          fmt::format("{} as fast as {}{}{}", format_factor(time_ns(second) / time_ns(first[0])),
                      label_of(*second), unranked.empty() ? "" : "; ", unranked)};
}

Standing standing_of(const CorpusView& corpus) {
  const uint64_t finished = corpus.done.finished_instances;
  if (finished == 0) return {.margin = "no instance is finished"};
  if (finished >= corpus.record.planned) return standing_so_far(corpus);
  return {.margin = fmt::format("unfinished, at {} of {}", format_count(finished),
                                format_count(corpus.record.planned, "instance"))};
}

}  // namespace puzzlebench

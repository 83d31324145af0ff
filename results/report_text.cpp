#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/input_error.hpp"
#include "results/reports.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_shown_failures = 10;

constexpr fmt::text_style plain;
constexpr fmt::text_style strong = fmt::emphasis::bold;
constexpr fmt::text_style faint = fmt::emphasis::faint;
constexpr fmt::text_style good = fmt::fg(fmt::terminal_color::green);
constexpr fmt::text_style doubtful = fmt::fg(fmt::terminal_color::yellow);
constexpr fmt::text_style bad = fmt::fg(fmt::terminal_color::red);

std::string duration_or_dash(std::optional<uint64_t> time_ns) {
  return time_ns ? format_duration(static_cast<double>(*time_ns)) : "-";
}

std::string label(const StrategyRecord& strategy, const Tally& tally) {
  return fmt::format("{}{}{}", printable(strategy.name), strategy.includes_process_start ? "*" : "",
                     tally.replayed && tally.has_time() ? "+" : "");
}

class TextReport {
 public:
  TextReport(const Summary& summary, const std::filesystem::path& directory, bool colour)
      : summary_(summary), directory_(directory), colour_(colour) {
    for_each_tally([&](const auto&, const StrategyRecord& strategy, const Tally& tally) {
      name_width_ = std::max(name_width_, label(strategy, tally).size());
    });
  }

  std::string write() && {
    for (size_t i = 0; i < summary_.corpora().size(); ++i) {
      write_table(summary_.run().corpora[i], summary_.corpora()[i]);
    }
    write_footnotes();
    for_each_tally([&](const auto&... result) { write_failures(result...); });
    for (size_t i = 0; i < summary_.corpora().size(); ++i) {
      write_corpus_faults(summary_.run().corpora[i], summary_.corpora()[i]);
    }
    write_closing();
    return std::move(out_);
  }

 private:
  template <class Visit>
  void for_each_tally(Visit visit) const {
    for (size_t c = 0; c < summary_.corpora().size(); ++c) {
      const CorpusRecord& corpus = summary_.run().corpora[c];
      for (size_t s = 0; s < corpus.strategies.size(); ++s) {
        visit(corpus, corpus.strategies[s], summary_.corpora()[c].tallies[s]);
      }
    }
  }

  std::string paint(fmt::text_style style, std::string_view text) const {
    return fmt::format(colour_ ? style : plain, "{}", text);
  }

  std::string columns(std::string_view name, const std::array<std::string, 6>& figures) const {
    return fmt::format("  {:<{}} {:>10} {:>9} {:>9} {:>8} {:>8} {:>9}  ", name, name_width_,
                       figures[0], figures[1], figures[2], figures[3], figures[4], figures[5]);
  }

  void write_table(const CorpusRecord& corpus, const CorpusSummary& done) {
    const bool partial = done.finished_instances < corpus.instances;
    out_ += fmt::format(
        "{}: {}, {}, {}{}\n", paint(strong, printable(corpus.name)), printable(corpus.puzzle),
        corpus.task == "count" ? fmt::format("count to {}", corpus.limit) : printable(corpus.task),
        partial ? format_count(done.finished_instances) + " of " : "",
        format_count(corpus.instances, "instance"));
    if (done.finished_instances > 0) {
      const std::string heading =
          columns("strategy", {"time", "rate", "vs best", "p50", "p99", "memory"}) + "outcomes";
      out_ += paint(faint, heading) + '\n';
      for (size_t i = 0; i < done.tallies.size(); ++i) {
        write_row(corpus.strategies[i], done.tallies[i], done.fastest_ns_per_instance());
      }
    }
    out_ += '\n';
  }

  void write_row(const StrategyRecord& strategy, const Tally& tally,
                 std::optional<double> fastest_ns) {
    std::string time = "-";
    std::string rate = "-";
    std::string rank = "-";
    const auto time_ns = tally.ns_per_instance();
    if (time_ns) {
      time = format_duration(*time_ns);
      rate = format_rate(1e9 / *time_ns);
      rank = time_ns == fastest_ns ? "fastest" : format_figure(*time_ns / *fastest_ns) + "x";
    } else if (const auto least_ns = tally.least_ns_per_instance()) {
      time = "> " + format_duration(*least_ns);
    }
    const std::string row =
        columns(label(strategy, tally),
                {time, rate, rank, duration_or_dash(tally.percentile_ns(50)),
                 duration_or_dash(tally.percentile_ns(99)),
                 tally.peak_memory_bytes > 0 ? format_bytes(tally.peak_memory_bytes) : "-"});
    out_ += paint(time_ns && time_ns == fastest_ns ? strong : plain, row);
    out_ += outcomes(tally.counts, strategy.may_time_out) + '\n';
  }

  std::string outcomes(const OutcomeCounts& counts, bool may_time_out) const {
    return format_outcomes(counts, [&](Outcome outcome, const std::string& part) {
      if (is_failure(outcome, may_time_out)) return paint(bad, part);
      return paint(outcome <= Outcome::agreed ? good : doubtful, part);
    });
  }

  void write_footnotes() {
    bool programs = false;
    bool replays = false;
    bool late = false;
    for_each_tally([&](const auto&, const StrategyRecord& strategy, const Tally& tally) {
      programs |= strategy.includes_process_start;
      replays |= tally.replayed && tally.has_time();
      late |= tally.least_ns_per_instance().has_value();
    });
    std::string notes = "Times are per instance, on one core.";
    if (late) notes += "\n> A lower bound: the strategy ran out of time, and is not ranked.";
    if (programs) notes += "\n* A program: its times include process start.";
    if (replays) notes += "\n+ Timed in smaller batches, as whole ones overran the time limit.";
    out_ += paint(faint, notes) + "\n\n";
  }

  void write_failures(const CorpusRecord& corpus, const StrategyRecord& strategy,
                      const Tally& tally) {
    if (tally.failure_count == 0) return;
    out_ += paint(
        bad, fmt::format("{} failed on {} of {}:", printable(strategy.name),
                         format_count(tally.failure_count, "instance"), printable(corpus.name)));
    out_ += '\n';
    size_t shown = 0;
    for (const auto& [instance, failure] : tally.failures) {
      if (shown++ == max_shown_failures) break;
      write_finding(name_of(failure.outcome), failure.finding);
    }
    if (tally.failure_count > max_shown_failures) {
      out_ +=
          fmt::format("  and {} more\n", format_count(tally.failure_count - max_shown_failures));
    }
    out_ += '\n';
  }

  void write_corpus_faults(const CorpusRecord& corpus, const CorpusSummary& done) {
    if (done.faults.empty()) return;
    out_ += paint(bad, fmt::format("Corpus {} is at fault:", printable(corpus.name))) + '\n';
    size_t shown = 0;
    for (const auto& [instance, fault] : done.faults) {
      if (shown++ == max_shown_failures) break;
      write_finding("wrong expectation", fault);
    }
    out_ += done.faults.size() > max_shown_failures ? "  and more\n\n" : "\n";
  }

  void write_finding(std::string_view kind, const Finding& finding) {
    out_ += fmt::format("  instance {}", finding.instance);
    if (!finding.place.empty()) out_ += fmt::format(" ({})", printable(finding.place));
    out_ += fmt::format(": {}", kind);
    if (!finding.reason.empty()) out_ += fmt::format(": {}", printable(finding.reason));
    out_ += '\n';
    if (finding.reproducer.empty()) return;
    const std::string folder = printable(finding.reproducer);
    out_ += paint(faint, fmt::format("    see {}", folder)) + '\n';
  }

  void write_closing() {
    const RunRecord& run = summary_.run();
    if (summary_.elapsed_ns() > 0) {
      const auto elapsed_ns = static_cast<double>(summary_.elapsed_ns());
      out_ += fmt::format("{} in {} ({} end to end), {} on {}.\n",
                          format_count(summary_.finished_instances(), "instance"),
                          format_duration(elapsed_ns),
                          format_rate(1e9 * summary_.finished_instances() / elapsed_ns),
                          format_count(run.jobs, "job"),
                          printable(fmt::format("{}", fmt::join(summary_.cpus(), " and "))));
    }
    if (summary_.merged_shards() > 1) {
      out_ += fmt::format("That is the sum over {} shards.\n", summary_.merged_shards());
    } else if (run.shard.count > 1) {
      out_ += fmt::format("This is shard {} of {}.\n", run.shard.number, run.shard.count);
    }
    if (summary_.cpus().size() > 1) {
      out_ += paint(doubtful, "The times are pooled from unlike CPUs.") + '\n';
    }
    if (run.jobs > run.machine.usable_cores) {
      out_ += paint(doubtful, "There were more jobs than cores, which inflates the times.") + '\n';
    }
    out_ += fmt::format("{} The run is in {}\n",
                        paint(strong | (summary_.exit_status() == 0 ? good : bad), conclusion()),
                        printable(directory_.string()));
  }

  std::string conclusion() const {
    const uint64_t failures = summary_.failure_count();
    const std::string failed = format_count(failures, "failure");
    if (!summary_.complete()) {
      return fmt::format("INCOMPLETE: a partial report on {} of {}, with {}; --resume goes on.",
                         format_count(summary_.finished_instances()),
                         format_count(summary_.planned_instances(), "instance"), failed);
    }
    if (failures > 0) return fmt::format("FAILED: {}.", failed);
    return summary_.has_corpus_faults() ? "FAILED: a corpus is at fault." : "PASSED.";
  }

  const Summary& summary_;
  const std::filesystem::path& directory_;
  bool colour_;
  size_t name_width_ = std::string_view("strategy").size();
  std::string out_;
};

}  // namespace

std::string text_report(const Summary& summary, const std::filesystem::path& directory,
                        bool colour) {
  return TextReport(summary, directory, colour).write();
}

}  // namespace puzzlebench

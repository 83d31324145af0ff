#include "results/report/findings.hpp"

#include <fmt/format.h>

#include <set>

#include "results/evidence.hpp"
#include "results/report/views.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

std::map<uint64_t, const Failure*> failures_to_show(const Tally& tally, size_t most) {
  std::map<uint64_t, const Failure*> shown;
  std::set<Outcome> kinds;
  for (const bool only_new_kinds : {true, false}) {
    for (const auto* failures : {&tally.replayable, &tally.failures}) {
      for (const auto& [instance, failure] : *failures) {
        const bool is_wanted = kinds.insert(failure.outcome).second || !only_new_kinds;
        if (is_wanted && shown.size() < most) shown.emplace(instance, &failure);
      }
    }
  }
  return shown;
}

std::string rerun_command(const ResultView& result) {
  // The manifest that is stored is that of the first of several runs.
  if (result.corpus.manifest.empty() || result.tally.part > 0) return "";
  return fmt::format("puzzlebench run {} --corpus {} --strategy {}",
                     shell_word(result.corpus.manifest), shell_word(result.corpus.name),
                     shell_word(result.strategy.name));
}

FindingList failures_as_list(const ResultView& result, size_t most) {
  const Tally& tally = result.tally;
  FindingList list{
      .heading = fmt::format("{} failed on {} of {}", result.strategy.name,
                             format_count(tally.failure_count, "instance"), result.corpus.name),
      .rerun_command = rerun_command(result)};
  if (tally.counts[Outcome::skipped] > 0) {
    list.heading +=
        fmt::format(", and left {} unanswered",
                    format_count(tally.instances - tally.counts.accepted() -
                                 tally.counts[Outcome::wrong] - tally.counts[Outcome::disputed]));
  }
  for (const auto& [instance, failure] : failures_to_show(tally, most))
    list.findings.push_back({name_of(failure->outcome), failure->finding});
  if (tally.failure_count > list.findings.size()) {
    list.remainder =
        fmt::format("and {} more", format_count(tally.failure_count - list.findings.size()));
  }
  return list;
}

FindingList doubts_as_list(const ResultView& result) {
  constexpr size_t max_shown_doubts = 3;
  FindingList list{
      .heading = fmt::format("{} is not ranked on {}, with {} in doubt", result.strategy.name,
                             result.corpus.name, format_count(result.tally.doubt_count, "claim")),
      .remainder =
          "A longer time limit, or a `reference` for your own puzzle, may confirm such claims; "
          "may_be_unconfirmed accepts them.",
      .rerun_command = rerun_command(result)};
  for (const auto& [instance, doubt] : result.tally.doubts) {
    if (list.findings.size() == max_shown_doubts) break;
    list.findings.push_back({name_of(Outcome::unconfirmed), doubt});
  }
  return list;
}

// The journal keeps only the first faults of a chunk, so their number is not known.
FindingList faults_as_list(const CorpusView& corpus, size_t most) {
  FindingList list{fmt::format("Corpus {} is at fault", corpus.record.name)};
  for (const auto& [instance, fault] : corpus.done.faults) {
    if (list.findings.size() == most) {
      list.remainder = "and more";
      break;
    }
    list.findings.push_back({corpus_fault_kind, fault});
  }
  return list;
}

}  // namespace

std::string ListedFinding::where() const {
  const std::string instance = fmt::format("instance {}", finding.instance);
  return finding.place.empty() ? instance : fmt::format("{} ({})", instance, finding.place);
}

std::string ListedFinding::what() const {
  return fmt::format("{}{}{}", kind, finding.reason.empty() ? "" : ": ", finding.reason);
}

std::string ListedFinding::sentence() const { return where() + ": " + what(); }

std::string ListedFinding::replay_command() const {
  if (finding.reproducer.empty()) return "";
  std::error_code gone;
  const std::filesystem::path manifest =
      std::filesystem::canonical(std::filesystem::path(finding.reproducer) / replay_file, gone);
  return gone ? "" : "puzzlebench run " + shell_word(manifest.string());
}

std::vector<FindingList> finding_lists(const Summary& summary, size_t max_findings) {
  std::vector<FindingList> lists;
  for (const ResultView& result : result_views(summary)) {
    if (result.tally.failure_count > 0) lists.push_back(failures_as_list(result, max_findings));
    if (result.tally.doubt_count > 0) lists.push_back(doubts_as_list(result));
  }
  for (const CorpusView& corpus : corpus_views(summary)) {
    if (!corpus.done.faults.empty()) lists.push_back(faults_as_list(corpus, max_findings));
  }
  return lists;
}

}  // namespace puzzlebench

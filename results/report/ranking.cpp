#include "results/report/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace puzzlebench {
namespace {

template <class Named, class Name>
Named& find_or_add(std::vector<Named>& all, const std::string& name, Name name_of_one) {
  const auto found = std::ranges::find(all, name, name_of_one);
  return found != all.end() ? *found : all.emplace_back(Named{name});
}

void add_to_standing(OverallStanding& standing, const ResultView& result,
                     std::optional<double> relative) {
  const Tally& tally = result.tally;
  ++standing.corpora;
  standing.first_places += result.done.rank_of(tally) == 1 ? 1 : 0;
  standing.instances += tally.instances;
  standing.solved += tally.solved();
  if (relative) {
    ++standing.timed;
    standing.sum_of_logs += std::log(*relative);
  }
  const std::optional<double> par2_ns = tally.par2_ns();
  if (!par2_ns) standing.total_par2_ns.reset();
  if (standing.total_par2_ns)
    *standing.total_par2_ns += *par2_ns * static_cast<double>(tally.instances);
}

}  // namespace

std::vector<const ResultView*> in_order_of_rank(const CorpusView& corpus) {
  std::vector<std::pair<std::tuple<size_t, bool, double, uint64_t>, const ResultView*>> keyed;
  for (const ResultView& result : corpus.results) {
    const Tally& tally = result.tally;
    keyed.push_back({{corpus.done.rank_of(tally).value_or(SIZE_MAX), !tally.answered_all(),
                      tally.par2_ns().value_or(HUGE_VAL), tally.instances - tally.solved()},
                     &result});
  }
  std::ranges::sort(keyed);
  std::vector<const ResultView*> ordered;
  ordered.reserve(keyed.size());
  for (const auto& [key, result] : keyed) ordered.push_back(result);
  return ordered;
}

std::optional<double> relative_time(const ResultView& result, const CorpusView& corpus,
                                    const ReportOptions& options) {
  std::optional<double> base_ns;
  if (options.relative_to.empty()) base_ns = corpus.done.fastest_ns_per_instance();
  for (const ResultView& other : corpus.results) {
    if (other.strategy.name == options.relative_to) base_ns = other.tally.ns_per_instance();
  }
  if (base_ns.value_or(0) <= 0 || !corpus.done.rank_of(result.tally)) return std::nullopt;
  return *result.tally.ns_per_instance() / *base_ns;
}

std::string relative_title(const ReportOptions& options) {
  return "vs " + (options.relative_to.empty() ? "best" : options.relative_to);
}

std::optional<double> OverallStanding::relative_time() const {
  if (timed == 0) return std::nullopt;
  return std::exp(sum_of_logs / static_cast<double>(timed));
}

std::optional<double> OverallStanding::par2_ns() const {
  if (!total_par2_ns) return std::nullopt;
  return *total_par2_ns / static_cast<double>(instances);
}

std::vector<PuzzleStandings> standings_across(const std::vector<CorpusView>& corpora,
                                              const ReportOptions& options) {
  std::vector<PuzzleStandings> puzzles;
  for (const CorpusView& corpus : corpora) {
    if (corpus.done.finished_instances == 0) continue;
    PuzzleStandings& puzzle = find_or_add(puzzles, corpus.record.puzzle, &PuzzleStandings::name);
    puzzle.corpora.push_back(&corpus);
    for (const ResultView& result : corpus.results) {
      add_to_standing(
          find_or_add(puzzle.strategies, result.strategy.name, &OverallStanding::strategy), result,
          relative_time(result, corpus, options));
    }
  }
  std::erase_if(puzzles, [](const PuzzleStandings& puzzle) {
    return puzzle.corpora.size() < 2 || puzzle.strategies.size() < 2;
  });
  for (PuzzleStandings& puzzle : puzzles) {
    std::ranges::stable_sort(puzzle.strategies, {}, [](const OverallStanding& standing) {
      return std::tuple(UINT64_MAX - standing.timed, standing.relative_time().value_or(HUGE_VAL),
                        standing.par2_ns().value_or(HUGE_VAL));
    });
  }
  return puzzles;
}

}  // namespace puzzlebench

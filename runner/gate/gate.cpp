#include "runner/gate/gate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "results/units.hpp"
#include "runner/gate/duel.hpp"
#include "runner/gate/matchups.hpp"

namespace puzzlebench {
namespace {

// One corpus, with all of its matchups as the entrants of a single contest.
class Heat {
 public:
  Heat(const Fixture& fixture, const GateSettings& settings, Rule rule)
      : corpus_(fixture.corpus), settings_(settings), rule_(rule) {
    for (const Matchup& matchup : fixture.matchups) {
      seats_.push_back({seat(matchup.baseline), seat(matchup.candidate)});
    }
    checked_ = check_answers(corpus_, settings.jobs);
  }

  void decide(std::vector<Group>& groups, Random& random) {
    for (const Seats& seats : seats_) {
      Group& group = groups.emplace_back(group_of(seats));
      group.note_absence();
      if (!seats.candidate) continue;
      group.note(compare_answers(baseline_sheet(seats), checked_.sheets[*seats.candidate],
                                 corpus_.entrants[*seats.candidate].may_time_out));
      if (!seats.baseline || group.verdict == Verdict::fail) continue;
      time({*seats.baseline, *seats.candidate}, group, random);
      if (group.verdict == Verdict::pass) doubt({*seats.baseline, *seats.candidate}, group);
    }
  }

 private:
  using Seats = Sides<std::optional<size_t>>;  // Positions among the entrants.

  std::optional<size_t> seat(const std::optional<Entrant>& entrant) {
    if (!entrant) return std::nullopt;
    corpus_.entrants.push_back(*entrant);
    return corpus_.entrants.size() - 1;
  }

  Group group_of(const Seats& seats) const {
    Group group{.corpus = corpus_.settings.name.text};
    for (const Side side : {Side::baseline, Side::candidate}) {
      if (!seats[side]) continue;
      const StrategyRecord& record =
          group.binaries[side].emplace(strategy_record(corpus_.entrants[*seats[side]]));
      group.strategy = group.strategy.empty() || group.strategy == record.name
                           ? record.name
                           : fmt::format("{} vs {}", record.name, group.strategy);
    }
    return group;
  }

  // A candidate's false claim drags the baseline into the dispute, which must not excuse it.
  AnswerSheet baseline_sheet(const Seats& seats) const {
    AnswerSheet sheet = seats.baseline ? checked_.sheets[*seats.baseline] : AnswerSheet();
    std::erase_if(sheet.lapses,
                  [](const auto& lapse) { return lapse.second.outcome == Outcome::disputed; });
    return sheet;
  }

  std::vector<const Specimen*> answered_by_both(Sides<size_t> seats) const {
    std::vector<const Specimen*> answered;
    for (const Specimen& specimen : checked_.specimens) {
      if (is_accepted(checked_.sheets[seats.baseline].at(specimen.origin.instance)) &&
          is_accepted(checked_.sheets[seats.candidate].at(specimen.origin.instance))) {
        answered.push_back(&specimen);
      }
    }
    return answered;
  }

  // In the pass that checked the answers; 0 if no chunk was clean.
  double mean_instance_ns(size_t seat) const {
    const std::vector<uint64_t>& times_ns = checked_.chunk_times_ns[seat];
    const auto clean_chunks = std::ssize(times_ns) - std::ranges::count(times_ns, 0);
    return std::accumulate(times_ns.begin(), times_ns.end(), 0.0) /
           static_cast<double>(
               std::max<uint64_t>(clean_chunks * corpus_.survey.chunk_instances, 1));
  }

  void time(Sides<size_t> seats, Group& group, Random& random) const {
    const std::vector<const Specimen*> specimens = answered_by_both(seats);
    if (specimens.empty()) {
      return group.note(Verdict::inconclusive, "no instance that both sides answered, to time");
    }
    const Entrant& candidate = corpus_.entrants[seats.candidate];
    Duel duel(corpus_, seats, specimens);
    try {
      duel.calibrate(settings_.sample_time,
                     std::max(mean_instance_ns(seats.baseline), mean_instance_ns(seats.candidate)),
                     random);
      group.note(play_until_decided(duel, rule_, random), duel.instances());
    } catch (const Relapse& relapse) {
      const bool by_candidate = relapse.side == Side::candidate;
      const bool fails =
          by_candidate && is_failure(relapse.failure.outcome, candidate.may_time_out);
      group.new_failures.push_back(relapse.failure);
      return group.note(
          fails ? Verdict::fail : Verdict::inconclusive,
          fmt::format("the {} failed while being timed", by_candidate ? "candidate" : "baseline"));
    }
    const size_t timed = std::min(duel.instances(), specimens.size());
    if (timed == corpus_.survey.instances) return;
    group.note(Verdict::pass, fmt::format("timed on {} of {}", format_count(timed),
                                          format_count(corpus_.survey.instances, "instance")));
  }

  void doubt(Sides<size_t> seats, Group& group) const {
    const auto total_ns = find_gross_loss(
        {checked_.chunk_times_ns[seats.baseline], checked_.chunk_times_ns[seats.candidate]},
        rule_.threshold);
    if (!total_ns) return;
    group.note(
        Verdict::inconclusive,
        fmt::format("the rounds passed, but one pass over the whole corpus took {} against "
                    "{} (a longer --sample-time times more of it)",
                    format_duration(total_ns->candidate), format_duration(total_ns->baseline)));
  }

  Corpus corpus_;
  const GateSettings& settings_;
  Rule rule_;
  std::vector<Seats> seats_;
  CheckedAnswers checked_;
};

}  // namespace

Comparison run_gate(const Manifest& manifest, const GateSettings& settings,
                    const std::function<void(const std::string&)>& on_corpus) {
  const Schedule schedule = make_schedule(manifest, settings.sides, settings.corpora);
  Rule rule{.threshold = settings.threshold, .groups = 0};
  for (const Fixture& fixture : schedule.fixtures) rule.groups += fixture.matchups.size();

  Comparison comparison{.names = settings.sides, .threshold = settings.threshold};
  // A fixed seed would repeat any chance imbalance of order in every comparison.
  Random random(std::random_device{}());
  for (const Fixture& fixture : schedule.fixtures) {
    on_corpus(fixture.corpus.settings.name.text);
    Heat(fixture, settings, rule).decide(comparison.groups, random);
  }
  if (!schedule.idle_corpora.empty()) {
    comparison.notes.push_back(fmt::format("Left out, as the two sides do not meet there: {}.",
                                           fmt::join(schedule.idle_corpora, ", ")));
  }
  return comparison;
}

}  // namespace puzzlebench

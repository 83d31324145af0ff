#include "runner/gate/gate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "results/units.hpp"
#include "runner/gate/duel.hpp"
#include "runner/gate/matchups.hpp"

namespace puzzlebench {
namespace {

// A round may spend this many sample times on suspects.
constexpr int suspects_allowance = 10;

// One pass is too noisy to fail a group, but a loss this gross withholds a pass from any.
constexpr double gross_ratio = 1.5;
constexpr double gross_ns = 20e6;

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
    ChunkTimes unexamined{checked_.chunk_times_ns[seats.baseline],
                          checked_.chunk_times_ns[seats.candidate]};
    const auto gross_loss = find_loss(unexamined, (1 + rule_.threshold) * gross_ratio, gross_ns);
    const size_t population =
        specimens.size() * corpus_.survey.instances / checked_.specimens.size();
    Duel duel(corpus_, seats, specimens);
    try {
      duel.calibrate(settings_.sample_time,
                     std::max(mean_instance_ns(seats.baseline), mean_instance_ns(seats.candidate)),
                     random);
      if (duel.timed_instances() < population) {
        duel.add_suspects(take_suspects(unexamined), population);
      }
      group.note(play_until_decided(duel, rule_, random), duel.instances_per_round());
    } catch (const Relapse& relapse) {
      const bool by_candidate = relapse.side == Side::candidate;
      const bool fails =
          by_candidate && is_failure(relapse.failure.outcome, candidate.may_time_out);
      group.new_failures.push_back(relapse.failure);
      return group.note(
          fails ? Verdict::fail : Verdict::inconclusive,
          fmt::format("the {} failed while being timed", by_candidate ? "candidate" : "baseline"));
    }
    const size_t timed = duel.timed_instances();
    if (timed < corpus_.survey.instances) {
      group.note(Verdict::pass, fmt::format("timed on {} of {}", format_count(timed),
                                            format_count(corpus_.survey.instances, "instance")));
    }
    doubt(gross_loss, "the whole corpus", group);
    if (timed == population) return;
    doubt(find_loss(unexamined, 1 + rule_.threshold, 0),
          "a part that they only sampled (a longer --sample-time times more of it)", group);
  }

  // The instances of those suspect chunks that are held whole and that there is time for. Their
  // times are struck out.
  std::set<const Specimen*> take_suspects(ChunkTimes& times_ns) const {
    std::map<size_t, std::vector<const Specimen*>> by_chunk;
    for (const Specimen& specimen : checked_.specimens) {
      by_chunk[specimen.chunk].push_back(&specimen);
    }
    std::set<const Specimen*> suspects;
    auto left_ns = static_cast<uint64_t>((suspects_allowance * settings_.sample_time).count());
    for (const size_t chunk : find_suspects(times_ns, rule_.threshold)) {
      const std::vector<const Specimen*>& held = by_chunk[chunk];
      uint64_t& time_ns = times_ns.candidate[chunk];
      if (held.size() < checked_.chunk_sizes[chunk] || time_ns > left_ns) continue;
      left_ns -= std::exchange(time_ns, 0);
      suspects.insert(held.begin(), held.end());
    }
    return suspects;
  }

  static void doubt(const std::optional<Sides<double>>& loss_ns, std::string_view where,
                    Group& group) {
    if (!loss_ns || group.verdict != Verdict::pass) return;
    group.note(Verdict::inconclusive,
               fmt::format("the rounds passed, but checking the answers took {} against {} on {}",
                           format_duration(loss_ns->candidate), format_duration(loss_ns->baseline),
                           where));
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
  if (!schedule.absentees.empty()) {
    comparison.notes.push_back(fmt::format("Left out, as neither folder has a plugin for it: {}.",
                                           fmt::join(schedule.absentees, ", ")));
  }
  return comparison;
}

}  // namespace puzzlebench

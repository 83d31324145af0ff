#include "runner/compare/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "results/units.hpp"
#include "runner/compare/paired_timer.hpp"
#include "runner/timing/answer_check.hpp"

namespace puzzlebench {
namespace {

// One pass is too noisy to fail a group, but a loss this gross withholds a pass from any.
constexpr double gross_ratio = 1.5;
constexpr double gross_ns = 20e6;

constexpr ListLimits sample_limits{150'000, size_t{32} << 20};

// A program's rounds are longer, as each has a start and a warm-up to make up for.
constexpr int program_sample_times = 4;

// One corpus, which all of its groups' strategies answer together.
class CorpusGate {
 public:
  CorpusGate(const Corpus& corpus, const GateSettings& settings, Rule rule)
      : corpus_(corpus),
        settings_(settings),
        rule_(rule),
        sample_(corpus, sample_limits, sample_limits),
        checked_(check_answers(corpus, settings.jobs, sample_, [&](uint64_t checked) {
          settings.on_progress(fmt::format("{}: checked {} of {}", corpus.settings.name.text,
                                           format_count(checked),
                                           format_count(corpus.scan.instances, "instance")));
        })) {}

  // Whether skipped instances might have changed the group's decision.
  bool misses_answers(Pair pair) const {
    const auto has_skips = [&](std::optional<size_t> strategy) {
      return strategy && !corpus_.strategies[*strategy].may_time_out &&
             std::ranges::any_of(checked_.sheets[*strategy].failures, [](const auto& failure) {
               return failure.second.outcome == Outcome::skipped;
             });
    };
    if (!has_skips(pair.candidate)) return has_skips(pair.baseline);
    const AnswerChanges changes =
        compare_answers(baseline_sheet(pair), checked_.sheets[*pair.candidate], false);
    return has_skips(pair.baseline) || changes.new_failures == changes.new_skips;
  }

  Group decide(Pair pair, const std::set<std::string>& may_be_new, Random& random) const {
    if (pair.baseline && may_be_new.contains(corpus_.strategies[*pair.baseline].name) &&
        compare_answers({}, checked_.sheets[*pair.baseline], false).answers_nothing) {
      pair.baseline.reset();
    }
    Group group = group_of(pair);
    group.note_absence();
    if (!pair.candidate) return group;
    group.note(compare_answers(baseline_sheet(pair), checked_.sheets[*pair.candidate],
                               corpus_.strategies[*pair.candidate].may_time_out));
    if (corpus_.settings.verdicts_only) {
      if (group.decision != Decision::fail) group.remarks.emplace_back("not timed");
    } else if (pair.baseline && group.decision != Decision::fail &&
               settings_.aim != GateSettings::Aim::answers_alone) {
      const Sides<size_t> both{*pair.baseline, *pair.candidate};
      const std::vector<const SampledInstance*> sample = answered_by_both(both);
      if (sample.empty()) {
        group.note(Decision::inconclusive, "no instance that both sides answered, to time");
        const auto& findings = checked_.sheets[both.baseline].findings;
        if (!findings.empty())
          group.remarks.push_back("in the baseline, " + findings.begin()->second.reason);
        const Strategy& baseline = corpus_.strategies[both.baseline];
        const bool is_older_self = baseline.name == corpus_.strategies[both.candidate].name;
        if (is_older_self && baseline.is_command && baseline.declaration->build.empty())
          group.remarks.emplace_back("if it is compiled, it needs a `build`");
        return group;
      }
      TimedWork work(corpus_, sample);
      time(both, work, sample, group, random);
    }
    return group;
  }

 private:
  Group group_of(const Pair& pair) const {
    Group group{
        .corpus = corpus_.settings.name.text,
        .corpus_hash = fmt::format("{} {} {}", corpus_.scan.hash, corpus_.settings.question.task,
                                   corpus_.settings.question.limit)};
    for (const Side side : {Side::baseline, Side::candidate}) {
      if (!pair[side]) continue;
      const StrategyRecord& record =
          group.binaries[side].emplace(corpus_.strategies[*pair[side]].record());
      group.strategy = group.strategy.empty() || group.strategy == record.name
                           ? record.name
                           : fmt::format("{} vs {}", record.name, group.strategy);
    }
    return group;
  }

  // A candidate's false claim drags the baseline into the dispute, which must not excuse it.
  AnswerSheet baseline_sheet(const Pair& pair) const {
    AnswerSheet sheet = pair.baseline ? checked_.sheets[*pair.baseline] : AnswerSheet();
    std::erase_if(sheet.failures,
                  [](const auto& failure) { return failure.second.outcome == Outcome::disputed; });
    return sheet;
  }

  std::vector<const SampledInstance*> answered_by_both(Sides<size_t> pair) const {
    std::vector<const SampledInstance*> answered;
    for (const SampledInstance* sampled : sample_.shuffled()) {
      if (is_accepted(checked_.sheets[pair.baseline].at(sampled->origin.instance)) &&
          is_accepted(checked_.sheets[pair.candidate].at(sampled->origin.instance))) {
        answered.push_back(sampled);
      }
    }
    return answered;
  }

  void time(Sides<size_t> pair, TimedWork& work, Instances sample, Group& group,
            Random& random) const {
    const Strategy& candidate = corpus_.strategies[pair.candidate];
    const Sides<FirstPass> passes{checked_.first_pass(pair.baseline, pair.candidate),
                                  checked_.first_pass(pair.candidate, pair.baseline)};
    const bool has_program = candidate.is_command || corpus_.strategies[pair.baseline].is_command;
    const auto sample_time = settings_.sample_time * (has_program ? program_sample_times : 1);
    size_t timed = 0;
    try {
      Sides<Stopwatch> stopwatches{{work, pair.baseline, passes.baseline},
                                   {work, pair.candidate, passes.candidate}};
      PairedTimer timer({&stopwatches.baseline, &stopwatches.candidate}, sample, sample_time);
      timer.on_round = [&, round = 0]() mutable {
        settings_.on_progress(
            fmt::format("{}: timing {}, round {}", group.corpus, group.strategy, ++round));
      };
      const Timing timing = settings_.aim == GateSettings::Aim::decision
                                ? play_until_decided(timer, rule_, random)
                                : play_until_precise(timer, random);
      group.note(timing, timer.instances_per_round(timing.rounds));
      timed = timer.instances_timed(timing.rounds);
      show_whole_corpus(stopwatches.baseline, timed, group);
      note_startups(stopwatches, group);
    } catch (const HeldBack&) {
      return time(pair, work, sample, group, random);
    } catch (const LateFailure& late) {
      const bool by_candidate = late.strategy == pair.candidate;
      const bool fails = by_candidate && is_failure(late.failure.outcome, candidate.may_time_out);
      if (fails) ++group.answers.new_failures;
      group.answers.listed.push_back(late.failure);
      return group.note(
          fails ? Decision::fail : Decision::inconclusive,
          fmt::format("the {} failed while being timed", by_candidate ? "candidate" : "baseline"));
    }
    if (timed < corpus_.scan.instances) {
      group.note(Decision::pass, fmt::format("timed on {} of {}", format_count(timed),
                                             format_count(corpus_.scan.instances, "instance")));
    }
    doubt(passes, gross_ratio, gross_ns, "the whole corpus", group);
    if (!sample_.is_whole()) doubt(passes, 1, 0, "a corpus that is too large to time whole", group);
  }

  // A few instances tell the change well, but may be far easier or harder than the corpus.
  void show_whole_corpus(const Stopwatch& baseline, size_t timed, Group& group) const {
    constexpr size_t enough_for_a_mean = 1000;
    const std::optional<double> whole_ns = baseline.first_pass_work_ns();
    if (whole_ns && timed < std::min<uint64_t>(corpus_.scan.instances, enough_for_a_mean))
      group.ns_per_instance = {whole_ns, *whole_ns * group.timing->ratio.median};
  }

  // Where each instance has a process, start-up is part of what it costs, and is gated too.
  void note_startups(const Sides<Stopwatch>& stopwatches, Group& group) const {
    const auto& [baseline, candidate] = stopwatches;
    group.startup_ns = {baseline.startup_ns(), candidate.startup_ns()};
    const double growth_ns = candidate.startup_ns() - baseline.startup_ns();
    const bool starts_each = candidate.method() == Stopwatch::Method::less_startup;
    if (growth_ns > std::max((gross_ratio - 1 + rule_.threshold) * baseline.startup_ns(), 1e6)) {
      group.note(starts_each ? Decision::fail : Decision::pass, "its start-up is much slower");
    }
    if (group.decision == Decision::inconclusive &&
        baseline.startup_ns() > *group.ns_per_instance.baseline &&
        baseline.method() != Stopwatch::Method::in_one_process) {
      group.note(Decision::inconclusive,
                 "start-up may hide the work: use `feed: many` and flush each answer before "
                 "reading on, or use harder instances");
    }
  }

  // Withholds a pass if the first pass lost more than `ratio` times what the threshold allows.
  void doubt(const Sides<FirstPass>& passes, double ratio, double margin_ns, std::string_view where,
             Group& group) const {
    const auto baseline_ns = static_cast<double>(passes.baseline.time_ns);
    const auto candidate_ns = static_cast<double>(passes.candidate.time_ns);
    const double allowed_ns = baseline_ns * (1 + rule_.threshold) * ratio + margin_ns;
    if (candidate_ns <= allowed_ns || group.decision != Decision::pass) return;
    group.note(Decision::inconclusive,
               fmt::format("the rounds passed, but checking the answers took {} against {} on {}",
                           format_duration(candidate_ns), format_duration(baseline_ns), where));
  }

  const Corpus& corpus_;
  const GateSettings& settings_;
  Rule rule_;
  Sample sample_;
  CheckedAnswers checked_;
};

// One new time-out fails a group, and waiting for more would take minutes. But if what
// stopped a side is not new, the rest of the corpus has to decide.
std::vector<Group> decide_groups(Corpus corpus, const PairedPlan& paired,
                                 const GateSettings& settings, Rule rule, bool stops_early) {
  for (Strategy& strategy : corpus.strategies) strategy.stops_at_a_time_out = stops_early;
  const CorpusGate gate(corpus, settings, rule);
  const std::vector<Pair>& pairs = paired.pairs.at(corpus.settings.name.text);
  if (stops_early &&
      std::ranges::any_of(pairs, [&](Pair pair) { return gate.misses_answers(pair); }))
    return decide_groups(corpus, paired, settings, rule, false);

  // A fixed seed would repeat any chance imbalance of order in every comparison.
  Random random(std::random_device{}());
  std::vector<Group> groups;
  groups.reserve(pairs.size());
  for (const Pair& pair : pairs) groups.push_back(gate.decide(pair, paired.may_be_new, random));
  return groups;
}

}  // namespace

Comparison run_gate(const PairedPlan& paired, const GateSettings& settings) {
  Rule rule{.threshold = settings.threshold, .groups = 0};
  for (const auto& [corpus, pairs] : paired.pairs) rule.groups += pairs.size();

  Comparison comparison{.threshold = settings.threshold, .notes = paired.notes};
  for (const Corpus& corpus : paired.plan) {
    const bool stops_early =
        settings.aim != GateSettings::Aim::measurement && !corpus.settings.limits.timeouts;
    std::ranges::move(decide_groups(corpus, paired, settings, rule, stops_early),
                      std::back_inserter(comparison.groups));
  }
  return comparison;
}

}  // namespace puzzlebench

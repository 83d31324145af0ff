// The gate's statistics on a fake clock, and its rules for answers.
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "results/gate/comparison.hpp"
#include "results/gate/rounds.hpp"

namespace puzzlebench {
namespace {

// Each slice takes a millisecond, times whatever `factor` says.
struct FakeWork : PairedWork {
  explicit FakeWork(std::function<double(Side)> how_slow) : factor(std::move(how_slow)) {}

  size_t windows() const override { return 1; }
  size_t slices(size_t /*window*/) const override { return 4; }
  void start_round(std::array<Side, 2> order) override { starters.push_back(order[0]); }
  double time_ns(Side side, size_t /*window*/, size_t slice) override {
    calls.emplace_back(side, slice);
    return 1e6 * factor(side);
  }
  double spent_ns() const override { return 0; }
  std::optional<double> first_pass_ratio() const override { return std::nullopt; }

  std::function<double(Side)> factor;
  std::vector<Side> starters;  // One for each round.
  std::vector<std::pair<Side, size_t>> calls;
};

Timing time_on_fake_clock(const std::function<double(Side)>& factor, Rule rule = {}) {
  FakeWork work(factor);
  Random random(1);
  const Timing timing = play_until_decided(work, rule, random);
  EXPECT_EQ(timing.rounds, work.starters.size());
  return timing;
}

Timing time_steady_ratio(double ratio, Rule rule = {}) {
  return time_on_fake_clock([=](Side side) { return side == Side::candidate ? ratio : 1; }, rule);
}

// On a machine that drifts between half and double speed, jitters by 5% and sometimes stalls.
int count_noisy_decisions(double ratio, Decision wanted) {
  int count = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Random noise(seed);
    double drift = 1;
    const Timing timing = time_on_fake_clock([&](Side side) {
      drift = std::clamp(drift * noise.between(970, 1030) / 1000, 0.5, 2.0);
      const double stall = noise.chance(0.02) ? 10 : 1;
      return (side == Side::candidate ? ratio : 1) * drift * stall * noise.between(95, 105) / 100;
    });
    count += timing.decision == wanted ? 1 : 0;
  }
  return count;
}

TEST(GateStatistics, TheIntervalHasTheRanksOfTheSignTest) {
  std::vector<double> ratios(20);
  std::iota(ratios.rbegin(), ratios.rend(), 1);
  // For 20 tosses, at most 5 heads has the chance 0.0207, and at most 3 has 0.0013.
  EXPECT_THAT(median_with_interval(ratios, 0.05), testing::FieldsAre(10.5, 6, 15));
  EXPECT_THAT(median_with_interval(ratios, 0.04), testing::FieldsAre(testing::_, 5, 16));
  EXPECT_THAT(median_with_interval(ratios, 0.003), testing::FieldsAre(testing::_, 4, 17));
}

TEST(GateStatistics, TooFewRoundsDecideNothing) {
  const auto decision_after = [](size_t rounds) {
    WindowTimes times(1);
    times[0] = {std::vector(rounds, std::vector{1.0}), std::vector(rounds, std::vector{9.0})};
    return times.weigh(0.05, 0.05).decision;
  };
  EXPECT_EQ(decision_after(5), Decision::inconclusive);
  EXPECT_EQ(decision_after(6), Decision::fail);
}

TEST(GateStatistics, ASlowdownFailsOnlyIfItIsSureAndAboveTheThreshold) {
  EXPECT_EQ(weigh_ratio({1.06, 1.01, 1.10}, 0.05), Decision::fail);
  EXPECT_EQ(weigh_ratio({1.006, 1.001, 1.008}, 0.005), Decision::inconclusive);
  EXPECT_EQ(weigh_ratio({1.06, 0.99, 1.10}, 0.05), Decision::inconclusive);
  EXPECT_EQ(weigh_ratio({1.04, 1.01, 1.06}, 0.05), Decision::inconclusive);
  EXPECT_EQ(weigh_ratio({1.03, 1.02, 1.04}, 0.05), Decision::pass);
}

TEST(GateStatistics, ASteadyClockDecidesAtTheFirstLook) {
  const Timing slower = time_steady_ratio(1.1);
  EXPECT_EQ(slower.decision, Decision::fail);
  EXPECT_EQ(slower.rounds, looks.front());
  EXPECT_NEAR(slower.ratio.median, 1.1, 1e-6);
  EXPECT_NEAR(slower.round_ns.candidate, 4.4e6, 2);
  EXPECT_EQ(time_steady_ratio(1.1, {.threshold = 0.2}).decision, Decision::pass);
  EXPECT_EQ(time_steady_ratio(0.5).decision, Decision::pass);
  EXPECT_EQ(time_on_fake_clock([](Side) { return 0; }).decision, Decision::pass);
}

TEST(GateStatistics, MoreGroupsNeedMoreEvidence) {
  EXPECT_EQ(time_steady_ratio(1.1, {.groups = 100}).rounds, looks[1]);
}

TEST(GateStatistics, WildRoundsStayInconclusive) {
  size_t calls = 0;
  const Timing timing = time_on_fake_clock([&](Side side) {
    const bool odd_round = calls++ / 8 % 2 == 1;
    return (side == Side::candidate) == odd_round ? 2 : 1;
  });
  EXPECT_EQ(timing.decision, Decision::inconclusive);
  EXPECT_EQ(timing.rounds, looks.back());
}

TEST(GateStatistics, BothSidesDoEachSliceInTurnAndEitherMayLead) {
  FakeWork work([](Side) { return 1; });
  Random random(1);
  play_until_decided(work, {}, random);
  ASSERT_EQ(work.calls.size(), 96);
  int baseline_leads = 0;
  for (size_t i = 0; i < work.calls.size(); i += 2) {
    const auto [leader, slice] = work.calls[i];
    EXPECT_EQ(slice, i / 2 % 4);
    EXPECT_THAT(work.calls[i + 1], testing::Pair(testing::Ne(leader), slice));
    baseline_leads += leader == Side::baseline ? 1 : 0;
  }
  EXPECT_NEAR(baseline_leads, 24, 10);
  EXPECT_NEAR(std::ranges::count(work.starters, Side::baseline), 6, 4);
}

TEST(GateStatistics, NoiseNeitherRaisesAlarmsNorHidesTenPercent) {
  EXPECT_EQ(count_noisy_decisions(1.0, Decision::fail), 0);
  // Stalls that happen to favour one side look like a collector's pauses, and are left undecided.
  EXPECT_GE(count_noisy_decisions(1.0, Decision::pass), 98);
  EXPECT_EQ(count_noisy_decisions(1.1, Decision::pass), 0);
  EXPECT_GE(count_noisy_decisions(1.1, Decision::fail), 99);
}

TEST(GateStatistics, ALossInOneSliceOrInRandomPausesIsNotLost) {
  size_t calls = 0;
  const auto one_slice = [&](Side side) {
    return calls++ / 2 % 4 == 0 && side == Side::candidate ? 1.4 : 1;
  };
  EXPECT_NEAR(time_on_fake_clock(one_slice).ratio.median, 1.1, 1e-6);
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const auto pauses = [&](Side side) {
      return side == Side::candidate && random.chance(0.1) ? 6 : 1;
    };
    EXPECT_EQ(time_on_fake_clock(pauses).decision, Decision::fail) << "seed " << seed;
  }
}

TEST(GateStatistics, WorkThatDrownsInTheNoiseOfStartUpNeverPasses) {
  Random random(1);
  const auto difference = [&](Side) { return random.between(-1000, 1000) / 1000.0; };
  EXPECT_EQ(time_on_fake_clock(difference, {.threshold = 10}).decision, Decision::inconclusive);
}

// Each window has one instance, whose cost has a long tail, as a backtracking solver's does.
struct SlowCorpus : PairedWork {
  // `ratio_of` gives the candidate's cost over the baseline's, for each instance.
  SlowCorpus(uint64_t seed, const std::function<double(Random&)>& ratio_of) : random(seed) {
    for (size_t i = 0; i < max_windows; ++i) {
      const double cost_ns = 1e8 * std::exp2(random.between(-30, 30) / 10.0);
      costs_ns.push_back({cost_ns, cost_ns * ratio_of(random)});
    }
  }

  double total_ns(Side side) const {
    double sum_ns = 0;
    for (const Sides<double>& cost_ns : costs_ns) sum_ns += cost_ns[side];
    return sum_ns;
  }
  double true_ratio() const { return total_ns(Side::candidate) / total_ns(Side::baseline); }
  Timing play() { return play_until_decided(*this, {}, random); }

  size_t windows() const override { return costs_ns.size(); }
  size_t slices(size_t /*window*/) const override { return 1; }
  void start_round(std::array<Side, 2> /*order*/) override {}
  double time_ns(Side side, size_t window, size_t /*slice*/) override {
    return costs_ns[window][side] * random.between(980, 1020) / 1000 +
           jitter_ns * random.between(-1000, 1000) / 1000;
  }
  double spent_ns() const override { return 0; }
  std::optional<double> first_pass_ratio() const override {
    return has_first_pass ? std::optional(true_ratio()) : std::nullopt;
  }

  double jitter_ns = 0;
  bool has_first_pass = true;
  Random random;
  std::vector<Sides<double>> costs_ns;
};

TEST(GateWindows, AnEvenChangeIsDecidedFromAFewOfThem) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    for (const auto& [ratio, wanted] : {std::pair{1.0, Decision::pass}, {1.1, Decision::fail}}) {
      const Timing timing = SlowCorpus(seed, [all = ratio](Random&) { return all; }).play();
      EXPECT_EQ(timing.decision, wanted) << "seed " << seed;
      EXPECT_LE(timing.rounds, looks[1]) << "seed " << seed;
    }
  }
}

TEST(GateWindows, ALossInTheLastInstanceFails) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    SlowCorpus corpus(seed, [](Random&) { return 1; });
    corpus.costs_ns.back().candidate += corpus.total_ns(Side::baseline) / 10;
    const Timing timing = corpus.play();
    EXPECT_EQ(timing.decision, Decision::fail) << "seed " << seed;
    EXPECT_NEAR(timing.ratio.median, 1.1, 0.02) << "seed " << seed;
  }
}

TEST(GateWindows, ANewOrderOfSearchIsJudgedByTheWholeCorpus) {
  int held = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SlowCorpus corpus(seed, [](Random& luck) { return std::exp2(luck.between(-25, 17) / 10.0); });
    const Timing timing = corpus.play();
    const double ratio = corpus.true_ratio();
    if (std::abs(ratio - 1.05) > 0.02) {
      EXPECT_EQ(timing.decision, ratio > 1.05 ? Decision::fail : Decision::pass) << "seed " << seed;
    }
    held += timing.ratio.lower <= ratio && ratio <= timing.ratio.upper ? 1 : 0;
  }
  EXPECT_GE(held, 95);
}

TEST(GateWindows, TheJitterOfManyStartsIsNoChange) {
  for (const auto& [ratio, wrong] : {std::pair{1.0, Decision::fail}, {1.1, Decision::pass}}) {
    int errors = 0;
    for (uint64_t seed = 0; seed < 100; ++seed) {
      SlowCorpus corpus(seed, [](Random&) { return 1; });
      corpus.costs_ns.assign(26, {15e6, 15e6 * ratio});
      std::fill_n(corpus.costs_ns.begin(), 3, Sides<double>{300e6, 300e6 * ratio});
      corpus.jitter_ns = 14e6;
      corpus.has_first_pass = false;
      errors += corpus.play().decision == wrong ? 1 : 0;
    }
    EXPECT_LE(errors, 1) << "ratio " << ratio;
  }
}

TEST(GateWindows, AHistoryFindsALossInTheLastInstanceToo) {
  SlowCorpus corpus(1, [](Random&) { return 1; });
  corpus.costs_ns.back().candidate += corpus.total_ns(Side::baseline) / 10;
  EXPECT_NEAR(play_until_precise(corpus, corpus.random).ratio.median, 1.1, 0.02);
}

// A letter for each instance: the first of an outcome's name.
AnswerSheet sheet_of(std::string_view letters) {
  AnswerSheet sheet;
  for (size_t i = 0; i < letters.size(); ++i) {
    const auto* const name = std::ranges::find_if(
        outcome_names, [&](std::string_view word) { return word[0] == letters[i]; });
    sheet.add(i + 1, {static_cast<Outcome>(name - outcome_names.begin()), 1});
  }
  return sheet;
}

std::vector<uint64_t> regressed(std::string_view before, std::string_view now,
                                bool may_time_out = false) {
  std::vector<uint64_t> instances;
  for (const Failure& failure :
       compare_answers(sheet_of(before), sheet_of(now), may_time_out).listed) {
    instances.push_back(failure.finding.instance);
  }
  return instances;
}

TEST(GateAnswers, ARepairDoesNotHideABreak) {
  EXPECT_THAT(regressed("wvv", "vvw"), testing::ElementsAre(3));
}

TEST(GateAnswers, EveryKindOfNewFailureCounts) {
  EXPECT_THAT(regressed("vvvvvvvvv", "auwdrtcms"), testing::ElementsAre(2, 3, 4, 5, 6, 7, 8));
  EXPECT_THAT(regressed("vv", "vs"), testing::ElementsAre(2));
  EXPECT_THAT(regressed("tsw", "wcc"), testing::ElementsAre(1, 2, 3));
  EXPECT_THAT(regressed("", "vw"), testing::ElementsAre(2));
}

TEST(GateAnswers, SkipsAreToldFromTheFailureThatCausedThem) {
  EXPECT_THAT(regressed("vvvv", "ssts"), testing::ElementsAre(3));
  Group group;
  group.note(compare_answers(sheet_of("vvvv"), sheet_of("ssts"), false));
  EXPECT_THAT(group.remarks, testing::ElementsAre("1 new failure", "3 instances skipped"));
}

TEST(GateAnswers, OldFailuresAreCountedButAreNotNew) {
  const AnswerChanges changes = compare_answers(sheet_of("wcts"), sheet_of("wcst"), false);
  EXPECT_EQ(changes.new_failures, 0);
  EXPECT_EQ(changes.old_failures, 3);
}

TEST(GateAnswers, DoubtAndAnsweringNothingNeverPass) {
  const auto decision_on = [](std::string_view before, std::string_view now) {
    Group group;
    group.note(compare_answers(sheet_of(before), sheet_of(now), false));
    return group.decision;
  };
  EXPECT_EQ(decision_on("va", "vu"), Decision::fail);
  EXPECT_EQ(decision_on("vu", "vu"), Decision::inconclusive);
  EXPECT_EQ(decision_on("wc", "wc"), Decision::fail);
  EXPECT_EQ(decision_on("wv", "wv"), Decision::pass);
}

TEST(GateAnswers, TimeOutsAreExcusedOnlyWhereTheBaselineHadSome) {
  EXPECT_THAT(regressed("vvt", "tsw", true), testing::ElementsAre(3));
  EXPECT_THAT(regressed("vvv", "vvt", true), testing::ElementsAre(3));
  EXPECT_THAT(regressed("", "vvt", true), testing::IsEmpty());
}

TEST(GateAnswers, AFewTimeOutsDoNotExcuseMany) {
  const auto decision_on = [](std::string_view now) {
    Group group;
    group.note(compare_answers(sheet_of("vvvvvvvt"), sheet_of(now), true));
    EXPECT_FALSE(group.remarks.empty()) << now;
    return group.decision;
  };
  EXPECT_EQ(decision_on("tvvtvvvt"), Decision::pass);
  EXPECT_EQ(decision_on("tttsssss"), Decision::inconclusive);
  EXPECT_EQ(decision_on("tttttvvv"), Decision::fail);
}

TEST(GateAnswers, LongStreaksAreComparedInstanceByInstance) {
  Sides<AnswerSheet> sheets;
  sheets.baseline.add(1, {Outcome::wrong, 100});
  sheets.candidate.add(51, {Outcome::wrong, 100});
  const AnswerChanges changes = compare_answers(sheets.baseline, sheets.candidate, false);
  EXPECT_EQ(changes.new_failures, 50);
  ASSERT_EQ(changes.listed.size(), max_listed_regressions);
  EXPECT_EQ(changes.listed.front().finding.instance, 101);
}

TEST(GateReports, NamesStayTextInEveryFormat) {
  const std::string name = "<b>|\x1b[31m";
  Group group{name, name, "", {StrategyRecord{.name = name, .source = name}}};
  group.note({.new_failures = 1, .listed = {{Outcome::wrong, {1, name, name}}}});
  const Comparison comparison{{name, name}, 0.05, {group}, {name}};
  EXPECT_THAT(text_report(comparison, false), testing::Not(testing::HasSubstr("\x1b")));
  for (const std::string& report : {markdown_report(comparison), junit_report(comparison)}) {
    EXPECT_THAT(report, testing::HasSubstr("1 new failure"));
    EXPECT_THAT(report, testing::Not(testing::ContainsRegex("\x1b|<b>")));
  }
}

}  // namespace
}  // namespace puzzlebench

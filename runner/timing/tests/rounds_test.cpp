// The rounds, on a fake solver whose true cost is known.
#include "runner/timing/rounds.hpp"

#include <gmock/gmock.h>

#include "runner/compare/paired_timer.hpp"
#include "runner/supervise/tests/fake_solver.hpp"

namespace puzzlebench {
namespace {

using Step = FakeSolver::Step;

enum class Kind { plugin, live_program, buffering_program, program_for_one };

// The fake says "no solution", which is right for this corpus.
class TimedRounds : public testing::TestWithParam<Kind> {
 protected:
  static constexpr uint64_t cost_ns = 100'000;

  void prepare(uint64_t instances) {
    const Puzzle& sudoku = find_puzzle("sudoku");
    corpus_.settings.question = {&sudoku};
    corpus_.settings.recipe = Recipe(find_family(sudoku.families(), "unsolvable"), 1);
    corpus_.settings.generated_count = instances;
    corpus_.scan = scan_corpus(corpus_.settings);
    corpus_.opinion_givers = {resolve_bundled(sudoku, "bitmask")};
    const bool is_program = GetParam() != Kind::plugin;
    corpus_.strategies = {{.description = {.family = "fake", .max_batch = is_program ? 4096U : 1U},
                           .is_command = is_program,
                           .starts_processes = is_program,
                           .batches = GetParam() != Kind::program_for_one}};
    corpus_.strategies[0].may_stay_alive = is_program;
    sample_.emplace(corpus_, ListLimits{SIZE_MAX, SIZE_MAX}, ListLimits{}).complete();
    work_.emplace(corpus_, sample_->shuffled()).executors_for = [this](const Strategy& strategy) {
      FakeSolver& fake = fakes_.emplace_back(solver_);
      fake.starts_processes = strategy.starts_processes;
      fake.takes_batches = [&strategy] { return strategy.max_batch() > 1; };
      const bool waits_for_the_end =
          GetParam() == Kind::buffering_program && !strategy.starts_processes;
      if (waits_for_the_end)
        fake.script = [](uint32_t, uint64_t) { return Step{FakeSolver::for_ever}; };
      return fake.executors();
    };
  }

  TimingRecord play(const std::function<Step(uint64_t met)>& script,
                    uint64_t first_pass_ns = 100 * cost_ns) {
    solver_.script = [=, this](uint32_t index, uint64_t met) {
      const SharedInput& input = work_->input();
      const pb_span span = input.mapping().at<pb_span>(0)[index];
      instance_ = {input.mapping().at<char>(input.layout().text() + span.offset), span.size};
      return instance_.empty() ? Step{0} : script(met);
    };
    prepare(100);
    Tally tally{.instances = 100, .time_ns = first_pass_ns + solver_.start_ns, .starts = 1};
    tally.counts[Outcome::agreed] = 100;
    return play_rounds(*work_, *sample_, {tally}, [](const LateFailure&) { return "folder"; })
        .at(0);
  }

  Corpus corpus_;
  std::string_view instance_;  // That the fake is at.
  FakeSolver solver_;
  std::deque<FakeSolver> fakes_;
  std::optional<Sample> sample_;
  std::optional<TimedWork> work_;
};

TEST_P(TimedRounds, StartUpIsBesideTheTimeAndNotInIt) {
  solver_.start_ns = 1'000'000;
  const TimingRecord record = play([](uint64_t) { return Step{cost_ns}; });
  EXPECT_NEAR(record.instance_ns.value, cost_ns, 1);
  EXPECT_NEAR(record.startup_ns, 1e6, 100);
  EXPECT_TRUE(record.covers_corpus);
  EXPECT_EQ(record.is_difference, GetParam() >= Kind::buffering_program);
}

TEST_P(TimedRounds, SoIsWhatIsBuiltOnFirstUse) {
  const TimingRecord record =
      play([](uint64_t met) { return Step{cost_ns + (met == 0 ? 2'000'000 : 0)}; });
  EXPECT_NEAR(record.instance_ns.value, cost_ns, 1);
  EXPECT_NEAR(record.startup_ns, 2e6, 100);
}

TEST_P(TimedRounds, AWarmUpOutlastsAColdSpellThatIsLongerThanTheCorpus) {
  const TimingRecord record =
      play([](uint64_t met) { return Step{met < 150 ? 5 * cost_ns : cost_ns}; });
  EXPECT_NEAR(record.instance_ns.value, GetParam() == Kind::program_for_one ? 5 * cost_ns : cost_ns,
              1);
}

TEST_P(TimedRounds, AHardIsomorphOnlyEndsTheWarmUpButACrashFails) {
  const TimingRecord crashed = play([](uint64_t met) { return Step{cost_ns, met == 300}; });
  EXPECT_EQ(crashed.late_finding.reproducer, GetParam() == Kind::program_for_one ? "" : "folder");
  const TimingRecord hard = play([&](uint64_t) {
    return Step{instance_ == work_->warm_up(41).back()->text ? FakeSolver::for_ever : cost_ns};
  });
  EXPECT_EQ(hard.late_failure.length, 0U);
  EXPECT_NEAR(hard.instance_ns.value, cost_ns, 1);
}

TEST_P(TimedRounds, AFewEasyInstancesDoNotSizeTheWorkOfASlowSolver) {
  constexpr uint64_t hard_ns = 40'000'000;
  uint64_t worked_ns = 0;
  const TimingRecord record = play(
      [&](uint64_t) {
        const bool is_easy =
            instance_ == work_->easiest() || instance_ == sample_->shuffled().front()->text;
        worked_ns += is_easy ? cost_ns : hard_ns;
        return Step{is_easy ? cost_ns : hard_ns};
      },
      99 * hard_ns + cost_ns);
  EXPECT_LT(worked_ns, 150 * hard_ns);
  if (GetParam() != Kind::live_program) return;
  EXPECT_NEAR(record.instance_ns.value, 0.99 * hard_ns, cost_ns);
  EXPECT_EQ(record.latencies.size(), 100U);
}

TEST_P(TimedRounds, OneThatRemembersItsFirstPassIsTimedByThatPass) {
  solver_.script = [&](uint32_t index, uint64_t) {
    return Step{work_->input().slot(index).size == 0 ? 0 : cost_ns};
  };
  prepare(100);
  Tally tally{.instances = 100, .time_ns = 100 * cost_ns * 100, .starts = 1};
  tally.counts[Outcome::agreed] = 100;
  for (const TimingRecord& record : play_rounds(*work_, *sample_, {tally}, {}))
    tally.timing = record;
  EXPECT_NEAR(tally.time()->ns.value, 100 * cost_ns, cost_ns);
}

TEST_P(TimedRounds, TheGateDealsASlowCorpusIntoWindowsOfItsSampleTime) {
  solver_.script = [&](uint32_t index, uint64_t) {
    return Step{work_->input().slot(index).size == 0 ? 0 : cost_ns};
  };
  prepare(400);
  const FirstPass pass{400, 400 * cost_ns, 1};
  Sides<Stopwatch> sides{{*work_, 0, pass}, {*work_, 0, pass}};
  PairedTimer timer({&sides.baseline, &sides.candidate}, sample_->shuffled(),
                    std::chrono::milliseconds(10));
  EXPECT_EQ(timer.windows(), 4U);
  Random random(1);
  const Timing timing = play_until_decided(timer, {}, random);
  EXPECT_EQ(timer.instances_timed(timing.rounds), 400U);
  EXPECT_NEAR(timing.round_ns.baseline / timer.instances_per_round(timing.rounds), cost_ns, 1);
}

TEST_P(TimedRounds, AFirstPassWithAGapDoesNotSpeakForTheCorpus) {
  solver_.script = [](uint32_t, uint64_t) { return Step{cost_ns}; };
  prepare(100);
  EXPECT_TRUE(Stopwatch(*work_, 0, {100, 1000 * cost_ns, 1}).first_pass_work_ns());
  EXPECT_FALSE(Stopwatch(*work_, 0, {94, 1000 * cost_ns, 1}).first_pass_work_ns());
}

TEST_P(TimedRounds, AStartThatSeemedLongerThanAllItsWorkEndsToo) {
  corpus_.settings.chunk_instances = 10;
  const TimingRecord record = play([&](uint64_t met) {
    return Step{instance_ == work_->easiest() && met == 0 ? 50 * cost_ns : cost_ns};
  });
  EXPECT_GE(record.rounds, 3U);
}

INSTANTIATE_TEST_SUITE_P(Each, TimedRounds,
                         testing::Values(Kind::plugin, Kind::live_program, Kind::buffering_program,
                                         Kind::program_for_one));

}  // namespace
}  // namespace puzzlebench

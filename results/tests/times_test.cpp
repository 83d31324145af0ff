// Times, intervals and ranks, from made-up measurements.
#include "results/times.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "results/time_sample.hpp"

namespace puzzlebench {
namespace {

// Of 200 runs of that many rounds, how many intervals hold the true cost.
int count_intervals_holding(double truth, size_t rounds,
                            const std::function<double(Random&)>& round) {
  int holding = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::vector<double> rounds_ns(rounds);
    for (double& time_ns : rounds_ns) time_ns = round(random);
    const Estimate estimate = estimate_from(rounds_ns);
    holding += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
  }
  return holding;
}

TEST(Times, StudentsQuantilesAreThoseOfTheTables) {
  EXPECT_NEAR(t_quantile(1), 12.706, 0.01);
  EXPECT_NEAR(t_quantile(2), 4.303, 0.005);
  EXPECT_NEAR(t_quantile(1000), 1.962, 0.002);
  EXPECT_NEAR(t_quantile(11, 0.001), 4.437, 0.005);
}

TEST(Times, OnlyRoundsOfMicrosecondsGetAWiderInterval) {
  const std::vector<double> instance_ns(8, 100);
  EXPECT_NEAR(estimate_from_rounds_of(10'000, instance_ns).high, 102.8, 0.1);
  EXPECT_GT(estimate_from_rounds_of(30, instance_ns).high, 104);
  EXPECT_LT(estimate_from_rounds_of(1, instance_ns).high, 111);
}

TEST(Times, AnInterruptIsLeftOutButALongPauseIsNot) {
  std::vector<double> instance_ns(10, 100);
  instance_ns[3] = 600;
  EXPECT_EQ(estimate_from_rounds_of(100, instance_ns).value, 100);
  EXPECT_EQ(estimate_from_rounds_of(10'000, instance_ns).value, 150);
}

TEST(Times, AnIntervalHoldsTheTruthThroughNoiseAndStalls) {
  const auto noisy = [](Random& random) { return random.between(80, 120); };
  const auto stalling = [](Random& random) {
    return random.between(98, 102) + (random.chance(0.05) ? 60 : 0);
  };
  for (const size_t rounds : {3, 6, 16, 60}) {
    EXPECT_GE(count_intervals_holding(100, rounds, noisy), 185) << rounds;
    EXPECT_GE(count_intervals_holding(100, rounds, stalling), 185) << rounds;
  }
}

TEST(Times, PausesThatStrikeAtRandomAreCharged) {
  const auto pausing = [](Random& random) { return random.chance(0.25) ? 500 : 100; };
  EXPECT_GE(count_intervals_holding(200, 60, pausing), 190);
  EXPECT_EQ(count_intervals_holding(100, 200, pausing), 0);
}

TEST(Times, ALargeCorpusIsTimedByItsFirstPassLessTheStartUps) {
  const Time time = steady_time(1000, 1'100'000, 2,
                                {.rounds = 3, .instance_ns = {5, 4, 6}, .first_use_ns = 50'000});
  EXPECT_EQ(time.kind, Time::Kind::steady);
  EXPECT_EQ(time.ns.value, 1000);
}

TEST(Times, ASampleIsUsedWhereStartUpsAreMostOfThePass) {
  EXPECT_EQ(steady_time(1000, 1'100'000, 20,
                        {.rounds = 3, .instance_ns = {5, 4, 6}, .first_use_ns = 50'000})
                .ns.value,
            5);
}

TEST(Times, ADifferenceThatDrownsGivesOnlyABound) {
  for (const Estimate difference : {Estimate{5, -1, 11}, Estimate{-2, -15, 11}}) {
    const Time time = steady_time(
        10, 9000, 1,
        {.rounds = 9, .instance_ns = difference, .covers_corpus = true, .is_difference = true});
    EXPECT_FALSE(time.is_ranked());
    EXPECT_EQ(time.ns.high, 11);
  }
}

TEST(Latencies, NoPatternBiasesTheSampleAndTheSlowestIsKept) {
  std::vector<float> times_ns(4096, 1);
  for (size_t i = 1; i < times_ns.size(); i += 2) times_ns[i] = 100;
  for (const size_t slowest : {0, 1234, 4095}) {
    std::vector<float> with_one = times_ns;
    with_one[slowest] = 5000;
    ChunkResult result;
    keep_latencies(with_one, slowest, result);
    EXPECT_EQ(result.latencies_ns.size(), 256U);
    EXPECT_NEAR(std::ranges::count(result.latencies_ns, 1), 128, 30);
    EXPECT_THAT(result.slowest.at(0), testing::FieldsAre(5000, 2 * slowest + 1));
  }
}

TEST(Times, AStalledRoundDoesNotTieASlowStrategyWithAQuickOne) {
  const TimingRecord timing{
      .rounds = 3, .instance_ns = estimate_from({100, 100, 900}), .covers_corpus = true};
  ASSERT_LT(timing.instance_ns.low, 0);
  const Time quick{Time::Kind::steady, {1, 0.9, 1.1}};
  EXPECT_TRUE(quick.is_surely_below(steady_time(10, 1000, 1, timing)));
}

}  // namespace
}  // namespace puzzlebench

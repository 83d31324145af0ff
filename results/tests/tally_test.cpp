// The rules by which a strategy gets a time, and by which chunks add up.
#include <gmock/gmock.h>

#include "core/base/input_error.hpp"
#include "results/summary.hpp"

namespace puzzlebench {
namespace {

class Tallying : public testing::Test {
 protected:
  static RunRecord run_of(uint64_t instances) {
    RunRecord run;
    CorpusRecord& corpus = run.corpora.emplace_back();
    corpus.instances = corpus.planned = instances;
    corpus.time_limit_ns = 1000;
    corpus.strategies.emplace_back().may_time_out = true;
    return run;
  }

  void add(uint64_t first, uint64_t size, const ChunkResult& result) {
    summary_.add({.first = first, .size = size, .results = {result}});
  }

  const Tally& tally() const { return summary_.corpora()[0].tallies[0]; }

  Summary summary_{{run_of(20)}};
};

TEST_F(Tallying, WithoutRoundsThereIsOnlyAnUpperBound) {
  add(0, 20, {.outcomes = {{Outcome::verified, 20}}, .time_ns = 2000});
  EXPECT_EQ(tally().ns_per_instance(), std::nullopt);
  EXPECT_EQ(tally().time()->kind, Time::Kind::at_most);
  summary_.add({.timings = {{.rounds = 3, .instance_ns = {7, 6, 8}, .covers_corpus = true}}});
  EXPECT_EQ(tally().ns_per_instance(), 7);
}

TEST_F(Tallying, OneTimeOutLeavesOnlyALowerBound) {
  add(0, 20, {.outcomes = {{Outcome::verified, 19}, {Outcome::timeout, 1}}, .time_ns = 2000});
  EXPECT_EQ(tally().time()->kind, Time::Kind::at_least);
  EXPECT_EQ(tally().time()->ns.value, 100);
  EXPECT_EQ(tally().solved(), 19);
  EXPECT_EQ(tally().par2_ns(), (1000 + 2 * 1000) / 20);
  EXPECT_EQ(summary_.exit_status(), 0);
}

TEST_F(Tallying, ASolverThatNeverAnswersTakesMoreThanTheLimit) {
  add(0, 20, {.outcomes = {{Outcome::timeout, 3}, {Outcome::skipped, 17}}, .time_ns = 3100});
  EXPECT_EQ(tally().time()->ns.value, 1000);
  EXPECT_EQ(tally().par2_ns(), 2000);
  EXPECT_EQ(tally().why_unanswered(3), Outcome::timeout);
  EXPECT_EQ(tally().why_unanswered(4), Outcome::skipped);
}

TEST_F(Tallying, AWrongAnswerLeavesNoScore) {
  add(0, 20, {.outcomes = {{Outcome::verified, 19}, {Outcome::wrong, 1}}, .time_ns = 20});
  EXPECT_EQ(tally().par2_ns(), std::nullopt);
}

TEST_F(Tallying, AChunkCountsOnceAndOnlyIfItFits) {
  const ChunkResult ten{.outcomes = {{Outcome::verified, 10}}};
  add(5, 10, ten);
  EXPECT_EQ(summary_.exit_status(), 1);
  for (const uint64_t first : {0, 5, 10, 15}) EXPECT_THROW(add(first, 10, ten), InputError);
  EXPECT_THROW(add(0, 5, ten), InputError);
  EXPECT_EQ(summary_.finished_instances(), 10U);
}

TEST(Latencies, PercentilesAreWeightedAndRoundedUp) {
  LatencyHistogram latencies;
  for (int i = 0; i < 90; ++i) latencies.add(1'000'000, 1);
  EXPECT_EQ(latencies.percentile_ns(99), std::nullopt);
  for (int i = 0; i < 10; ++i) latencies.add(100, 16);
  EXPECT_EQ(latencies.percentile_ns(50), 100U);
  EXPECT_THAT(*latencies.percentile_ns(99),
              testing::AllOf(testing::Ge(1'000'000), testing::Lt(1'010'000)));
}

}  // namespace
}  // namespace puzzlebench

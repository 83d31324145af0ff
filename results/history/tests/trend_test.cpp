#include "results/history/trend.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;

CommitRecord record_at(size_t depth, double ratio) {
  return {
      .commit = {fmt::format("{:040}", depth), fmt::format("{:040}", depth - 1), depth},
      .cpu = "one",
      .measurements = {{"c", "s", "hash", "reference", ratio, ratio * 0.99, ratio * 1.01, 100}}};
}

std::vector<std::string> steps_of(const std::vector<CommitRecord>& records) {
  const Trend trend(records);
  std::vector<std::string> steps;
  steps.reserve(trend.steps.size());
  for (const Step& step : trend.steps)
    steps.push_back(fmt::format("{} {}", trend.commits[step.commit].depth, name_of(step.kind)));
  return steps;
}

TEST(Trend, FindsStepsOfThreePercentAtTheirCommitsAndNoOthers) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const size_t up = 2 + random.below(18);
    const size_t down = 21 + random.below(20);
    std::vector<CommitRecord> records;
    for (size_t depth = 1; depth <= 40; ++depth) {
      const double noise = random.between(-50, 50) * 1e-4;
      records.push_back(record_at(depth, (depth >= up && depth < down ? 1.03 : 1) + noise));
    }
    ASSERT_THAT(steps_of(records),
                ElementsAre(fmt::format("{} slower", up), fmt::format("{} faster", down)))
        << seed;
  }
}

TEST(Trend, APointWithAWideIntervalIsNoStep) {
  std::vector records{record_at(1, 1), record_at(2, 1), record_at(3, 1.3), record_at(4, 1)};
  EXPECT_THAT(steps_of(records), ElementsAre("3 slower", "4 faster"));
  records[2].measurements[0].low = 0.9;
  records[2].measurements[0].high = 1.7;
  EXPECT_THAT(steps_of(records), ElementsAre());
}

TEST(Trend, AnotherCpuOrCorpusStartsASeriesAndIsNoStep) {
  std::vector records{record_at(1, 1), record_at(2, 1.2), record_at(3, 1), record_at(4, 1.2),
                      record_at(5, 2)};
  records[1].cpu = records[3].cpu = "other";
  records[4].measurements[0].corpus_hash = "new";
  EXPECT_THAT(steps_of(records), ElementsAre());
  const Trend trend(records);
  EXPECT_THAT(trend.lines.at(0).series,
              ElementsAre(testing::Field(&TrendSeries::cause, ""),
                          testing::Field(&TrendSeries::cause, "another CPU: other"),
                          testing::Field(&TrendSeries::cause, "the corpus changed")));
}

TEST(Trend, NewFailuresOnTopOfKnownOnesAreAStep) {
  std::vector records{record_at(1, 1), record_at(2, 0), record_at(3, 1), record_at(4, 1)};
  for (size_t i = 0; i < 3; ++i) records[i].measurements[0].failures = 2;
  records[1].measurements[0].failures = 3;
  records[1].measurements[0].new_failures = 1;
  EXPECT_THAT(steps_of(records), ElementsAre("2 broken", "3 fixed", "4 fixed"));
}

}  // namespace
}  // namespace puzzlebench

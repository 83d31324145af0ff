// The contract in core/puzzle.hpp, held against every puzzle. A new one is enrolled by being built.
#include <gtest/gtest.h>

#include "core/base/instance_reader.hpp"
#include "core/puzzle.hpp"

namespace puzzlebench {
namespace {

constexpr uint64_t seed = 2027;

class EveryPuzzle : public testing::TestWithParam<size_t> {
 protected:
  std::vector<std::string> instances_of(std::string_view family, uint64_t count) const {
    const Recipe recipe(find_family(puzzle_.families(), family), seed);
    std::vector<std::string> instances;
    for (uint64_t index = 0; index < count; ++index) {
      instances.push_back(recipe.generate(index).instance);
    }
    return instances;
  }

  // Canonical text is a valid instance that reads as itself.
  bool is_canonical(const std::string& text) const {
    const InstanceList read = read_all(text, puzzle_.make_parser());
    return read.size() == 1 && read[0] == text;
  }

  // Counts just far enough to test both bounds.
  bool oracle_confirms(const Generated& generated) const {
    const Bounds proved = generated.solutions;
    const uint64_t limit =
        proved.most == Bounds::unbounded ? std::max<uint64_t>(proved.least, 1) : proved.most + 1;
    const std::optional<uint64_t> count = puzzle_.count_by_oracle(generated.instance, limit);
    return count && Bounds::of_count(*count, limit).within(proved);
  }

  const Puzzle& puzzle_ = *all_puzzles()[GetParam()];
};

TEST_P(EveryPuzzle, FamiliesAreRepeatableCanonicalAndAsProved) {
  for (const Family& family : puzzle_.families()) {
    Recipe recipe(family, seed);
    if (recipe.settings.values().contains("width")) recipe.settings.set("size", "9x8");
    for (uint64_t index = 0; index < 24; ++index) {
      const Generated generated = recipe.generate(index);
      SCOPED_TRACE(std::string(family.name) + '\n' + generated.instance);
      EXPECT_EQ(generated.instance, recipe.generate(index).instance);
      EXPECT_TRUE(is_canonical(generated.instance));
      EXPECT_TRUE(oracle_confirms(generated));
    }
  }
}

TEST_P(EveryPuzzle, ShuffleKeepsTheCount) {
  constexpr uint64_t limit = 1000;
  Random random(seed);
  std::string isomorph = "stale";
  for (const std::string& instance : instances_of("small", 300)) {
    puzzle_.shuffle(instance, random, isomorph);
    ASSERT_TRUE(is_canonical(isomorph)) << isomorph;
    EXPECT_EQ(puzzle_.count_by_oracle(isomorph, limit).value(),
              puzzle_.count_by_oracle(instance, limit).value())
        << instance;
  }
}

TEST_P(EveryPuzzle, SimplerOffersOnlyOtherValidInstances) {
  constexpr size_t most_bytes = 1 << 20;  // For one instance: a large one has very many steps.
  for (const char* family : {"small", "edge"}) {
    for (const std::string& instance : instances_of(family, 30)) {
      for (uint64_t step = 0; step * instance.size() < most_bytes; ++step) {
        const std::optional<std::string> next = puzzle_.simpler(instance, step);
        if (!next) break;
        ASSERT_TRUE(is_canonical(*next)) << *next;
        ASSERT_NE(*next, instance);
      }
    }
  }
}

TEST_P(EveryPuzzle, SimplerComesToAnEnd) {
  constexpr int most_rounds = 1000;
  Random random(seed);
  for (std::string instance : instances_of("small", 30)) {
    for (int round = 0; const auto boldest = puzzle_.simpler(instance, 0); ++round) {
      ASSERT_LT(round, most_rounds) << instance;
      instance = puzzle_.simpler(instance, random.below(50)).value_or(*boldest);
    }
  }
}

TEST_P(EveryPuzzle, RejectsAWitnessThatWasNeverWritten) {
  for (const char* family : {"small", "edge"}) {
    for (const std::string& instance : instances_of(family, 30)) {
      const std::string zeros(puzzle_.witness_size(instance), '\0');
      EXPECT_NE(puzzle_.find_fault(instance, zeros), std::nullopt) << instance;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryPuzzle, testing::Range(size_t{0}, all_puzzles().size()),
                         [](const auto& number) {
                           return std::string(all_puzzles()[number.param]->facts().name);
                         });

}  // namespace
}  // namespace puzzlebench

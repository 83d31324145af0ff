#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/roads/tests/maps.hpp"

namespace puzzlebench::roads {
namespace {

bool is_canonical(const std::string& map) {
  const InstanceList read = read_all(map, puzzle().make_parser());
  return read.size() == 1 && read[0] == map;
}

ptrdiff_t count_in_answer(const std::string& map, char tile) {
  return std::ranges::count(reference_answer(map), tile);
}

TEST(Families, MakeAValidMapOfEverySize) {
  for (const char* family : sized_families) {
    for (const size_t width : {1, 2, 3, 4, 5, 8, 13, 100}) {
      for (const size_t height : {1, 2, 3, 4, 5, 8, 13, 100}) {
        const std::string map = generate_maps(family, 1, fmt::format("{}x{}", width, height))[0];
        ASSERT_TRUE(is_canonical(map)) << map;
        EXPECT_EQ(TextGrid(map).width(), width);
        EXPECT_EQ(TextGrid(map).height(), height);
      }
    }
  }
}

TEST(Families, RefuseSizesOutOfRange) {
  EXPECT_THROW(generate_maps("braid", 1, "0x5"), InputError);
  EXPECT_THROW(generate_maps("braid", 1, "10001x10000"), InputError);
}

TEST(Families, HaveBothLoopsAndDeadEnds) {
  for (const char* family : sized_families) {
    for (const std::string& map : generate_maps(family, 20)) {
      EXPECT_GE(count_in_answer(map, '#'), 4) << map;
      EXPECT_GE(count_in_answer(map, 'X'), 4) << map;
    }
  }
}

TEST(Families, DependOnTheSeed) {
  for (const char* family : {"braid", "percolation", "city", "comb", "small", "edge"}) {
    EXPECT_NE(generate_maps(family, 5, "", 3), generate_maps(family, 5, "", 4)) << family;
  }
}

TEST(Families, SpiralIsOneDeadEnd) {
  EXPECT_EQ(reference_answer(generate_maps("spiral", 1, "7x6")[0]),
            "##XXXXX\n"
            "##....X\n"
            "......X\n"
            "XXXXX.X\n"
            "X.....X\n"
            "XXXXXXX\n");
}

TEST(Families, EdgeMeetsWordAndVectorBoundaries) {
  std::set<size_t> widths;
  std::set<size_t> heights;
  for (const std::string& map : generate_maps("edge", 1000)) {
    widths.insert(TextGrid(map).width());
    heights.insert(TextGrid(map).height());
  }
  EXPECT_THAT(widths, testing::IsSupersetOf({1, 2, 31, 32, 33, 63, 64, 65, 255, 511, 512}));
  EXPECT_THAT(heights, testing::IsSupersetOf({1, 2, 32, 33, 512}));
}

TEST(Shuffle, GivesEachOfEightSymmetries) {
  const std::string map = "###.\n##..\n#..#\n";
  Random random(1);
  std::set<std::string> seen;
  std::string shuffled;
  for (int round = 0; round < 100; ++round) {
    puzzle().shuffle(map, random, shuffled);
    ASSERT_TRUE(is_canonical(shuffled));
    EXPECT_EQ(count_in_answer(shuffled, 'X'), 3);
    seen.insert(shuffled);
  }
  EXPECT_EQ(seen.size(), 8);
}

TEST(Simpler, OffersOnlyMapsThatAreSmallerOrEmptier) {
  for (const std::string& map : generate_maps("small", 30)) {
    for (uint64_t step = 0; const auto next = puzzle().simpler(map, step); ++step) {
      EXPECT_LT(std::pair(next->size(), std::ranges::count(*next, '#')),
                std::pair(map.size(), std::ranges::count(map, '#')));
    }
  }
  EXPECT_EQ(puzzle().simpler(".\n", 0), std::nullopt);
}

TEST(Simpler, ShrinksAMapToTheLoopThatMatters) {
  std::string map = generate_maps("comb", 1)[0];
  for (uint64_t step = 0; const auto next = puzzle().simpler(map, step++);) {
    if (count_in_answer(*next, '#') == 0) continue;
    map = *next;
    step = 0;
  }
  EXPECT_EQ(map, "##\n##\n");
}

}  // namespace
}  // namespace puzzlebench::roads

#include <gmock/gmock.h>

#include <algorithm>

#include "core/puzzles/roads/tests/maps.hpp"

namespace puzzlebench::roads {
namespace {

using testing::HasSubstr;

constexpr std::string_view two_loops =
    "##..##.#\n"
    "#######.\n"
    "...#....\n";

std::string fault_of(std::string_view answer) {
  return puzzle().find_fault(two_loops, answer).value_or("none");
}

TEST(Checker, AcceptsTheAnswer) { EXPECT_EQ(fault_of("##..##.X\n######X.\n...X....\n"), "none"); }

TEST(Checker, RejectsAnUnmarkedDeadEnd) {
  EXPECT_THAT(fault_of("##..##.X\n######X.\n...#....\n"),
              HasSubstr("row 3, column 4 is not marked"));
  EXPECT_THAT(fault_of("##..##.#\n######X.\n...X....\n"),
              HasSubstr("row 1, column 8 is not marked"));
}

TEST(Checker, RejectsAMarkedBridgeBetweenTwoLoops) {
  EXPECT_EQ(fault_of("##..##.X\n##XX##X.\n...X....\n"),
            "row 2, column 4 is marked as a dead end, but lies on a loop or between two loops");
}

TEST(Checker, RejectsMarkedLoops) {
  EXPECT_THAT(fault_of("XX..##.X\nXXXX##X.\n...X....\n"), HasSubstr("row 2, column 2 is marked"));
  EXPECT_THAT(fault_of("XX..XX.X\nXXXXXXX.\n...X....\n"), HasSubstr("row 2, column 2 is marked"));
}

TEST(Checker, RejectsAnAlteredMap) {
  EXPECT_EQ(fault_of("##X.##.X\n######X.\n...X....\n"),
            "row 1, column 3 is 'X' where the map has '.'");
  EXPECT_EQ(fault_of("##..##..\n######X.\n...X....\n"),
            "row 1, column 8 is '.' where the map has '#'");
  EXPECT_EQ(fault_of("##..##.XX######X.\n...X....\n"),
            "row 1, column 9 is 'X' where the map has '\\n'");
}

TEST(Checker, RejectsEveryChangeOfOneByte) {
  const std::string right = reference_answer(std::string(two_loops));
  for (size_t at = 0; at < right.size(); ++at) {
    std::string answer = right;
    for (int byte = 0; byte < 256; ++byte) {
      answer[at] = static_cast<char>(byte);
      ASSERT_EQ(fault_of(answer) == "none", answer == right) << answer;
    }
  }
}

TEST(Checker, AcceptsOnlyOneOfAllMarkings) {
  for (const std::string& map : generate_maps("percolation", 60, "4x4")) {
    const std::string right = reference_answer(map);
    for (uint32_t marks = 0; marks < 1U << std::ranges::count(map, '#'); ++marks) {
      std::string answer = map;
      int road_number = 0;
      for (char& tile : answer) {
        if (tile == '#' && (marks >> road_number++ & 1) != 0) tile = 'X';
      }
      ASSERT_EQ(!puzzle().find_fault(map, answer), answer == right) << answer;
    }
  }
}

// Such an answer is consistent at every tile, so only the search for cycles can refute it.
TEST(Checker, RejectsPeelingThatStartedFromAThroughRoad) {
  Random random(2);
  int refuted = 0;
  for (const std::string& map : generate_maps("edge", 200)) {
    std::string answer = reference_answer(map);
    ASSERT_EQ(puzzle().find_fault(map, answer), std::nullopt) << map;
    const size_t through_road = answer.find('#', random.below(answer.size()));
    if (through_road == std::string::npos) continue;
    answer[through_road] = 'X';
    EXPECT_THAT(puzzle().find_fault(map, reference_answer(answer)).value_or("none"),
                HasSubstr("lies on a loop"));
    ++refuted;
  }
  EXPECT_GT(refuted, 50);
}

}  // namespace
}  // namespace puzzlebench::roads

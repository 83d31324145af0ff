// The four strategies against each other, on grids other than 9x9.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "core/host/in_process_solver.hpp"
#include "core/puzzles/sudoku/puzzle.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/simd/dispatch.hpp"

namespace puzzlebench::sudoku {
namespace {

using Instances = std::vector<std::string>;
using Replies = std::vector<InProcessSolver::Reply>;

// Each third grid gets a stray given, which mostly leaves it without a solution.
Instances random_grids(Shape shape, int percent_given, int count) {
  Random random(percent_given, shape.box_height * max_side + shape.box_width);
  Instances instances;
  for (int index = 0; index < count; ++index) {
    const AnyGrid solution = random_solution(shape, random);
    AnyGrid grid = solution;
    keep_random_givens(grid, shape.cell_count() * percent_given / 100, random);
    if (index % 3 == 2) add_stray_given(grid, solution, random);
    instances.push_back(grid.instance());
  }
  return instances;
}

InProcessSolver load(const std::string& strategy, uint64_t limit) {
  return {"sudoku-" + strategy, {.task = "count", .limit = limit, .witnesses = 2, .filler = '1'}};
}

// Checks every witness.
Replies ask(const std::string& strategy, std::span<const std::string> instances, uint64_t limit) {
  std::vector<InProcessSolver::Query> queries;
  for (const std::string& instance : instances) {
    queries.push_back({instance, puzzle().witness_size(instance)});
  }
  Replies replies = load(strategy, limit).ask(queries);
  for (size_t index = 0; index < replies.size(); ++index) {
    SCOPED_TRACE(strategy + ' ' + instances[index]);
    const InProcessSolver::Reply& reply = replies[index];
    EXPECT_EQ(reply.status, PB_ANSWERED);
    EXPECT_FALSE(reply.wrote_unclaimed_slot);
    EXPECT_EQ(std::set(reply.witnesses.begin(), reply.witnesses.end()).size(),
              std::min<uint64_t>(reply.count, 2));
    for (const std::string& witness : reply.witnesses) {
      EXPECT_EQ(puzzle().find_fault(instances[index], witness), std::nullopt);
    }
  }
  return replies;
}

std::vector<uint64_t> counts(const std::string& strategy, const Instances& instances,
                             uint64_t limit) {
  std::vector<uint64_t> found;
  for (const auto& reply : ask(strategy, instances, limit)) found.push_back(reply.count);
  return found;
}

TEST(SudokuStrategies, AgreeWithSatOnEveryShape) {
  std::set<uint64_t> counts_met;
  for (int height = 2; 2 * height <= max_side; ++height) {
    for (int width = 2; height * width <= max_side; ++width) {
      const Shape shape{height, width};
      SCOPED_TRACE(box_name(shape));
      const Instances grids =
          random_grids(shape, 50 + shape.side() / 2, shape.side() > 16 ? 3 : 12);
      const std::vector<uint64_t> expected = counts("sat", grids, 5);
      EXPECT_EQ(counts("lanes", grids, 5), expected);
      EXPECT_EQ(counts("bitmask", grids, 5), expected);
      counts_met.insert(expected.begin(), expected.end());
    }
  }
  EXPECT_THAT(counts_met, testing::ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST(SudokuStrategies, NaiveAgreesWithSatOnFullerGrids) {
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {2, 5}, {4, 4}, {6, 6}, {10, 6}}) {
    const Instances grids = random_grids(shape, 55 + shape.side() / 2, 9);
    EXPECT_EQ(counts("naive", grids, 100), counts("sat", grids, 100)) << box_name(shape);
  }
}

TEST(SudokuStrategies, CountTheEmptyGrid) {
  for (const char* const strategy : {"naive", "bitmask", "lanes", "sat"}) {
    EXPECT_THAT(counts(strategy, {AnyGrid(Shape{2, 2}).instance()}, 1000),
                testing::ElementsAre(288));
  }
  // Here `sat` needs its other encoding.
  EXPECT_THAT(counts("sat", {AnyGrid(Shape{3, 6}).instance()}, 2), testing::ElementsAre(2));
}

TEST(SudokuStrategies, AgreeWithTheRefereeOnEdgeGrids) {
  for (const char* const box : {"2x2", "3x2", "2x4", "3x4"}) {
    Recipe recipe(find_family(puzzle().families(), "edge"), 2027);
    recipe.settings.set("box", box);
    for (uint64_t index = 0; index < 30; ++index) {
      const auto [instance, proved] = recipe.generate(index);
      for (const char* const strategy : {"bitmask", "lanes", "sat"}) {
        const uint64_t count = counts(strategy, {instance}, 3).front();
        EXPECT_FALSE(Bounds::of_count(count, 3).excludes(proved)) << strategy << ' ' << instance;
      }
    }
  }
}

// A search that overlooks the clash would fill the rest of the grid in every way.
TEST(SudokuStrategies, SeeTwoGivensClashInAnEmptyGrid) {
  for (const int other : {24, 26, 600}) {
    AnyGrid grid(Shape{5, 5});
    grid.cells[0] = grid.cells[other] = 'P';
    for (const char* const strategy : {"naive", "bitmask", "lanes", "sat"}) {
      EXPECT_THAT(counts(strategy, {grid.instance()}, 2), testing::ElementsAre(0));
    }
  }
}

// These trees are large enough for restarts, dives and looking ahead, none of which may lose a
// solution or meet one twice.
TEST(SudokuLanes, CountsWholeTreesAsBitmaskDoes) {
  Recipe recipe(find_family(puzzle().families(), "multi-solution"), 2027);
  recipe.settings.set("size", "16");
  recipe.settings.set("missing", "1");
  Instances grids = random_grids({4, 4}, 46, 6);
  grids.push_back(recipe.generate(0).instance);
  std::ranges::copy(random_grids({4, 5}, 51, 6), std::back_inserter(grids));
  std::ranges::copy(random_grids({5, 5}, 53, 6), std::back_inserter(grids));
  constexpr uint64_t limit = 20'000;
  const std::vector<uint64_t> expected = counts("bitmask", grids, limit);
  EXPECT_EQ(counts("lanes", grids, limit), expected);
  EXPECT_GE(std::ranges::count_if(expected, [](uint64_t n) { return n > 500 && n < limit; }), 3);
}

TEST(SudokuLanes, AnswersDependOnNeitherTheBatchNorTheSimdTarget) {
  Instances grids;
  for (const auto& [shape, percent] : std::vector<std::pair<Shape, int>>{{{2, 3}, 25},
                                                                         {{3, 3}, 25},
                                                                         {{3, 2}, 25},
                                                                         {{4, 3}, 35},
                                                                         {{2, 7}, 35},
                                                                         {{4, 4}, 36},
                                                                         {{4, 5}, 42},
                                                                         {{5, 5}, 42}}) {
    std::ranges::copy(random_grids(shape, percent, 4), std::back_inserter(grids));
  }
  grids.push_back(random_grids({6, 6}, 45, 1).front());
  Random(1).shuffle(grids);
  const Replies together = ask("lanes", grids, 2);
  for (size_t index = 0; index < grids.size(); ++index) {
    EXPECT_EQ(ask("lanes", {&grids[index], 1}, 2).front(), together[index]) << grids[index];
  }
  for (const SimdTarget target : supported_simd_targets()) {
    setenv("PUZZLEBENCH_SIMD", std::string(simd_name(target)).c_str(), 1);
    const Replies replies = ask("lanes", grids, 2);
    for (size_t index = 0; index < grids.size(); ++index) {
      if (is_classic(grids[index])) continue;
      EXPECT_EQ(replies[index], together[index]) << simd_name(target) << ' ' << grids[index];
    }
  }
  unsetenv("PUZZLEBENCH_SIMD");
}

TEST(SudokuStrategies, StopWhenTimeIsUpAndThenGoOn) {
  const std::string endless = AnyGrid(Shape{4, 4}).instance();
  const std::string easiest = puzzle().easiest_like(endless);
  for (const char* const strategy : {"naive", "bitmask", "lanes", "sat"}) {
    InProcessSolver solver = load(strategy, UINT64_MAX);
    std::thread clock([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      solver.set_stop(true);
    });
    EXPECT_EQ(solver.ask({endless, endless.size()}).status, PB_STOPPED) << strategy;
    clock.join();
    solver.set_stop(false);
    EXPECT_EQ(solver.ask({easiest, easiest.size()}).count, 1) << strategy;
  }
}

}  // namespace
}  // namespace puzzlebench::sudoku

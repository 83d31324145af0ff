// What is particular to this solver: batches, forks, SIMD targets and the bounds of its stores.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "core/base/random.hpp"
#include "core/host/in_process_solver.hpp"
#include "strategies/sudoku/lanes/scheduler.hpp"

namespace puzzlebench::sudoku::lanes {
namespace {

using Grids = std::vector<std::string>;

constexpr uint64_t no_limit = std::numeric_limits<uint64_t>::max();

const std::string empty_grid(cell_count, '.');

// These three came from hill-climbing on the solver's rounds. The first has one solution.
const std::string hard_grid =
    "..6..4....5......787...3.569..2...1......1.....7.8...4....453..6.......2.38....6.";

// Without the refuter, this takes 300,000 rounds to prove unsolvable.
const std::string flawed_grid =
    ".......1.............495........3...4...5......9....2.......9..............9.24.5";

// This has solutions, but an early guess leaves a flaw that calls in the refuter.
const std::string trapped_grid =
    "...52..6.......5...95.....8.....4..2..6......5............4...165........1...7.2.";

// Bit d is set if a peer of the cell holds digit d.
unsigned digits_seen(const std::string& grid, int cell) {
  const char* const cells = grid.data();
  const int corner = cell / 27 * 27 + cell % 9 / 3 * 3;
  unsigned seen = 0;
  for (int i = 0; i < 9; ++i) {
    for (const int peer : {cell / 9 * 9 + i, cell % 9 + 9 * i, corner + i / 3 * 9 + i % 3}) {
      if (peer != cell && cells[peer] != '.') seen |= 1U << (cells[peer] - '0');
    }
  }
  return seen;
}

bool has_clash(const std::string& grid) {
  for (int cell = 0; cell < cell_count; ++cell) {
    if (grid[cell] != '.' && (digits_seen(grid, cell) >> (grid[cell] - '0') & 1) != 0) return true;
  }
  return false;
}

bool completes(const std::string& witness, const std::string& grid) {
  const auto fits = [](char digit, char given) {
    return digit >= '1' && digit <= '9' && (given == '.' || given == digit);
  };
  return std::ranges::equal(witness, grid, fits) && !has_clash(witness);
}

uint64_t count_completions(std::string& grid) {
  const size_t cell = grid.find('.');
  if (cell == std::string::npos) return 1;
  const unsigned seen = digits_seen(grid, cell);
  uint64_t count = 0;
  for (int digit = 1; digit <= 9; ++digit) {
    if ((seen >> digit & 1) != 0) continue;
    grid[cell] = '0' + digit;
    count += count_completions(grid);
  }
  grid[cell] = '.';
  return count;
}

uint64_t brute_force_count(std::string grid) {
  return has_clash(grid) ? 0 : count_completions(grid);
}

// Some cells of a full grid. One grid in four has a cell overwritten, which mostly ruins it.
Grids random_grids(int count, int least_givens, int most_givens) {
  const std::string full =
      "623954781781236945459817326945721638267583194318469572876345219192678453534192867";
  Random random(least_givens);
  std::vector<int> cells(cell_count);
  std::iota(cells.begin(), cells.end(), 0);
  std::string digits = "123456789";
  Grids grids(count, empty_grid);
  for (std::string& grid : grids) {
    random.shuffle(cells);
    random.shuffle(digits);
    for (const int cell : std::span(cells).first(random.between(least_givens, most_givens))) {
      grid[cell] = digits[full[cell] - '1'];
    }
    if (random.chance(0.25)) grid[random.below(cell_count)] = digits[random.below(9)];
  }
  return grids;
}

using Answer = InProcessSolver::Reply;

// The built plugin on one SIMD target. Every call checks that nothing but the witnesses that were
// claimed has been written.
class Host {
 public:
  Host(SimdTarget target, uint64_t limit, uint32_t witnesses)
      : solver_(load(target, limit, witnesses)) {}

  std::vector<Answer> solve(std::span<const std::string> grids) {
    std::vector<InProcessSolver::Query> queries;
    for (const std::string& grid : grids) queries.push_back({grid, cell_count});
    std::vector<Answer> answers = solver_.ask(queries);
    for (const Answer& answer : answers) EXPECT_FALSE(answer.wrote_unclaimed_slot);
    effort = {.guesses = solver_.take_counter("guesses"), .rounds = solver_.take_counter("rounds")};
    return answers;
  }

  std::vector<Answer> solve_in_batches(std::span<const std::string> grids, size_t batch_size) {
    std::vector<Answer> answers;
    for (size_t first = 0; first < grids.size(); first += batch_size) {
      const auto batch = grids.subspan(first, std::min(batch_size, grids.size() - first));
      std::ranges::move(solve(batch), std::back_inserter(answers));
    }
    return answers;
  }

  void set_stop(bool raised) { solver_.set_stop(raised); }

  Effort effort;  // Of the last batch.

 private:
  static InProcessSolver load(SimdTarget target, uint64_t limit, uint32_t witnesses) {
    setenv("PUZZLEBENCH_SIMD", std::string(simd_name(target)).c_str(), 1);
    return {"sudoku-lanes",
            {.task = "count", .limit = limit, .witnesses = witnesses, .filler = '\xFF'}};
  }

  InProcessSolver solver_;
};

void expect_answer(const Answer& answer, const std::string& grid, uint64_t count,
                   uint64_t wanted_witnesses) {
  SCOPED_TRACE(grid);
  EXPECT_EQ(answer.status, PB_ANSWERED);
  EXPECT_EQ(answer.count, count);
  ASSERT_EQ(answer.witnesses.size(), std::min(count, wanted_witnesses));
  for (const std::string& witness : answer.witnesses) EXPECT_TRUE(completes(witness, grid));
  EXPECT_EQ(std::ranges::adjacent_find(answer.witnesses), answer.witnesses.end());
}

class Lanes : public testing::TestWithParam<SimdTarget> {};

TEST_P(Lanes, CountsAsBruteForceDoes) {
  const Grids grids = random_grids(150, 33, 50);
  std::vector<uint64_t> counts;
  std::ranges::transform(grids, std::back_inserter(counts), brute_force_count);
  ASSERT_EQ(std::ranges::min(counts), 0);
  ASSERT_GT(std::ranges::max(counts), 5);
  for (const uint64_t limit : {uint64_t{1}, uint64_t{2}, uint64_t{5}, no_limit}) {
    for (const uint32_t witnesses : {0, 1, 2}) {
      const std::vector<Answer> answers = Host(GetParam(), limit, witnesses).solve(grids);
      for (size_t i = 0; i < grids.size(); ++i) {
        expect_answer(answers[i], grids[i], std::min(counts[i], limit), witnesses);
      }
    }
  }
}

TEST_P(Lanes, AnswersAPuzzleTheSameInAnyBatchOnAnyTarget) {
  Grids grids = random_grids(110, 18, 38);
  grids.insert(grids.begin() + 20, {hard_grid, empty_grid, trapped_grid});
  // A run of easy puzzles must not change how the next ones are treated.
  std::ranges::copy(random_grids(70, 60, 81), std::inserter(grids, grids.begin() + 50));
  for (const uint32_t limit : {1, 5}) {
    const uint32_t witnesses = std::min(limit, 2U);
    const std::vector<Answer> alone =
        Host(supported_simd_targets().back(), limit, witnesses).solve_in_batches(grids, 1);
    Host host(GetParam(), limit, witnesses);
    for (const size_t batch_size : {3, 37}) {
      EXPECT_EQ(host.solve_in_batches(grids, batch_size), alone) << "batches of " << batch_size;
    }
    std::vector<Answer> backwards = host.solve(Grids(grids.rbegin(), grids.rend()));
    std::ranges::reverse(backwards);
    EXPECT_EQ(backwards, alone);
  }
}

TEST_P(Lanes, CountsEachSolutionOnceAcrossForks) {
  // The solutions with each digit in a cell are disjoint, and together are all of them.
  constexpr int cell = 5;
  std::string grid = hard_grid;
  Grids parts;
  for (const char digit : std::string_view("123456789")) {
    grid[cell] = digit;
    parts.push_back(grid);
  }
  grid[cell] = '.';
  Host host(GetParam(), no_limit, 2);
  uint64_t total = 0;
  for (const Answer& part : host.solve(parts)) total += part.count;
  EXPECT_GT(total, 255);
  expect_answer(host.solve({&grid, 1})[0], grid, total, 2);
}

TEST(LanesLimit, StopsCountingExactlyBeyondSixteenBits) {
  constexpr uint64_t limit = 70'000;
  Host host(supported_simd_targets().back(), limit, 2);
  expect_answer(host.solve({&empty_grid, 1})[0], empty_grid, limit, 2);
}

TEST_P(Lanes, FindsClashingGivensInAnEmptyGridWithoutAGuess) {
  Host host(GetParam(), 2, 2);
  for (const int same_row_column_or_box : {72, 8, 70}) {
    std::string grid = empty_grid;
    grid[same_row_column_or_box] = grid.back() = '9';
    expect_answer(host.solve({&grid, 1})[0], grid, 0, 2);
    EXPECT_EQ(host.effort.guesses, 0);
  }
}

TEST_P(Lanes, DoesNotThrashOnALocalFlaw) {
  Host host(GetParam(), 2, 2);
  expect_answer(host.solve({&trapped_grid, 1})[0], trapped_grid, 2, 2);
  // More copies than there are lanes leave no room for forks.
  for (const int copies : {1, kernels_for(GetParam()).lanes + 1}) {
    for (const Answer& answer : host.solve(Grids(copies, flawed_grid))) {
      expect_answer(answer, flawed_grid, 0, 2);
    }
    EXPECT_LT(host.effort.rounds, 20'000 * copies);
  }
}

TEST_P(Lanes, ReportsTheEffortOfEachBatch) {
  Host host(GetParam(), 2, 2);
  const Answer answer = host.solve({&hard_grid, 1})[0];
  expect_answer(answer, hard_grid, 1, 2);
  EXPECT_GT(host.effort.guesses, 0);
  EXPECT_GT(host.effort.rounds, 2 * host.effort.guesses);
  host.solve(answer.witnesses);
  EXPECT_EQ(host.effort.guesses, 0);
  EXPECT_EQ(host.effort.rounds, 1);
}

TEST_P(Lanes, StopsWhenAskedAndServesTheNextBatch) {
  Host host(GetParam(), no_limit, 0);
  const std::jthread timer([&host] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    host.set_stop(true);
  });
  const Answer stopped{.status = PB_STOPPED};
  EXPECT_EQ(host.solve(Grids(200, empty_grid)), std::vector(200, stopped));
  host.set_stop(false);
  expect_answer(host.solve({&hard_grid, 1})[0], hard_grid, 1, 0);
}

Node node_of(const std::string& grid) {
  Node node{};
  std::ranges::transform(grid, node.cells,
                         [](char given) { return given == '.' ? all_digits : 1 << (given - '1'); });
  return node;
}

TEST(LanesRefuter, RefutesJustTheGridsThatHaveNoSolution) {
  Refuter refuter;
  for (const std::string& grid : random_grids(150, 34, 50)) {
    int steps_left = 100'000;
    EXPECT_EQ(refuter.refutes(node_of(grid), steps_left), brute_force_count(grid) == 0) << grid;
  }
  int steps_left = 1'000'000;
  EXPECT_FALSE(refuter.refutes(node_of(hard_grid), steps_left));
  EXPECT_GT(steps_left, 0);
}

TEST(LanesRefuter, ClaimsNothingWhenItsStepsRunOut) {
  Refuter refuter;
  int steps_left = 5;
  EXPECT_FALSE(refuter.refutes(node_of(flawed_grid), steps_left));
  EXPECT_EQ(steps_left, 0);
  steps_left = 100'000;
  EXPECT_TRUE(refuter.refutes(node_of(flawed_grid), steps_left));
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, Lanes, testing::ValuesIn(supported_simd_targets()),
                         [](const auto& target) { return std::string(simd_name(target.param)); });

}  // namespace
}  // namespace puzzlebench::sudoku::lanes

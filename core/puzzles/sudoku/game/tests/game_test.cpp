#include "core/puzzles/sudoku/game/game.hpp"

#include "core/puzzles/sudoku/game/advice.hpp"
#include "core/puzzles/sudoku/game/levels.hpp"
#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {
namespace {

using testing::ElementsAre;

// The sample's top left:  . . . | . 7 .      and its solution's:  4 5 8 | 2 7 9
//                         . 1 . | . . 3                           7 1 2 | 5 6 3
//                         9 6 . | . . 8                           9 6 3 | 1 4 8
Game sample_game() { return Game(grid_of(sample())); }

std::string digits_of(const Game& game) {
  std::string text;
  for (int cell = 0; cell < cell_count; ++cell) text += character_of(game.at(cell).digit);
  return text;
}

// Stands in for a solver on a puzzle that has just these solutions.
Solve choosing_from(const std::vector<std::string>& solutions) {
  return [solutions](const Grid& grid) -> std::optional<Grid> {
    for (const std::string& solution : solutions) {
      if (!puzzle().find_fault(text_of(grid), solution)) return grid_of(solution);
    }
    return std::nullopt;
  };
}

TEST(Game, NamesEveryGivenBehindAVeto) {
  const Game game = sample_game();
  EXPECT_THAT(game.vetoing_givens(0, 7), ElementsAre(4));
  EXPECT_THAT(game.vetoing_givens(0, 5), ElementsAre(45));
  EXPECT_THAT(game.vetoing_givens(0, 1), ElementsAre(10));
  EXPECT_THAT(game.vetoing_givens(2, 7), ElementsAre(4, 29));
  EXPECT_THAT(game.vetoing_givens(4, 0), ElementsAre(4));
  EXPECT_THAT(game.vetoing_givens(0, 4), ElementsAre());
}

TEST(Game, RefusesAWholeMoveForOneBadChange) {
  for (const Change bad : {Change{-1, {2}},
                           {81, {2}},
                           {1, {10}},
                           {1, {-1}},
                           {1, {0, 512}},
                           {1, {7}},
                           {4, {0}},
                           {4, {7, 1}}}) {
    Game game = sample_game();
    EXPECT_FALSE(game.play({{0, {4}}, bad}));
    EXPECT_EQ(digits_of(game), sample());
    EXPECT_FALSE(game.in_progress());
  }
}

TEST(Game, KeepsMarksBeneathADigitAndClearsThemSecond) {
  Game game = sample_game();
  game.toggle_mark(0, 2);
  game.enter(0, 4);
  EXPECT_FALSE(game.toggle_mark(0, 3));
  game.enter(0, 0);
  EXPECT_EQ(game.at(0), (Entry{0, mark_of(2)}));
  game.enter(0, 0);
  EXPECT_EQ(game.at(0), Entry{});
}

TEST(Game, AFullBoardWithClashingGivensIsNotSolved) {
  std::string full = sample_solution();
  EXPECT_TRUE(Game(grid_of(full)).solved());
  full[0] = full[1];
  EXPECT_FALSE(Game(grid_of(full)).solved());
}

TEST(Game, UndoAndRedoRetraceRandomPlay) {
  Random random(8, 0);
  Game game = sample_game();
  std::vector<std::string> boards{sample()};
  for (int turn = 0; turn < 500; ++turn) {
    if (turn % 200 == 199) {
      game.restart();
    } else if (turn % 7 == 0) {
      game.undo();
    } else {
      game.enter(random.between(0, cell_count - 1), random.between(0, side));
    }

    boards.resize(game.moves_in_force() + 1);
    if (boards.back().empty()) boards.back() = digits_of(game);
    ASSERT_EQ(digits_of(game), boards.back());
  }
  ASSERT_GT(boards.size(), 50U);
  while (game.undo()) ASSERT_EQ(digits_of(game), boards[game.moves_in_force()]);
  while (game.redo()) ASSERT_EQ(digits_of(game), boards[game.moves_in_force()]);
}

TEST(Advice, FollowsThePlayerToEitherSolution) {
  const std::string first = sample_solution();
  const std::string second = replaced(replaced(replaced(first, "1", "x"), "2", "1"), "x", "2");
  for (const std::string& wanted : {first, second}) {
    Game game(grid_of(replaced(replaced(first, "1", "."), "2", ".")));
    game.enter(3, digit_shown_by(wanted[3]));
    EXPECT_EQ(nearest_solution(game, choosing_from({first, second})), grid_of(wanted));
  }
  EXPECT_EQ(nearest_solution(sample_game(), choosing_from({})), std::nullopt);
}

TEST(Advice, CorrectsAMistakeBeforeFillingACell) {
  const Grid solution = grid_of(sample_solution());
  Game game = sample_game();
  EXPECT_EQ(cell_to_hint(game, solution, 3), 3);
  EXPECT_EQ(cell_to_hint(game, solution, 4), 5);
  game.enter(0, 2);
  EXPECT_EQ(nearest_solution(game, choosing_from({sample_solution()})), solution);
  EXPECT_EQ(cell_to_hint(game, solution, 3), 0);
  game.fill(solution);
  EXPECT_EQ(cell_to_hint(game, solution, 3), std::nullopt);
}

TEST(Levels, GiveProperPuzzlesThatFollowTheSeed) {
  for (const Level& level : levels) {
    const Grid grid = generate_puzzle(level, 1);
    EXPECT_EQ(puzzle().count_by_oracle(text_of(grid), 2), 1U) << level.name;
    EXPECT_NE(grid, generate_puzzle(level, 2)) << level.name;
  }
}

}  // namespace
}  // namespace puzzlebench::sudoku

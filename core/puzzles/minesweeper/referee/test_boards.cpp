#include "core/puzzles/minesweeper/referee/test_boards.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/instance_parser.hpp"
#include "core/base/text_grid.hpp"
#include "core/puzzles/minesweeper/referee/oracle.hpp"
#include "core/puzzles/minesweeper/referee/planting.hpp"

namespace puzzlebench::minesweeper {
namespace {

// Few enough for any search to try every placement that the clues leave.
constexpr size_t most_covered = 22;

Generated with_oracle_count(const Draft& board) {
  Generated generated{board.instance()};
  if (const auto count = count_placements(Board(generated.instance), Bounds::unbounded)) {
    generated.solutions = Bounds::of_count(*count, Bounds::unbounded);
  }
  return generated;
}

double random_share(Random& random, int least_percent, int most_percent) {
  return random.between(least_percent, most_percent) / 100.0;
}

// A solvable board with a total, a few known mines and at most most_covered covered cells.
Draft planted(size_t width, size_t height, Random& random) {
  Draft truth(width, height);
  plant(truth, random_share(random, 10, 60), random);
  Draft board = reveal_at_random(truth, random_share(random, 10, 60), random);
  const size_t hidden = board.count(covered);
  const size_t to_keep = std::min(hidden - random.below(hidden / 8 + 1), most_covered);
  for (size_t left = hidden; left > to_keep;) {
    const size_t cell = random_position(board, random);
    if (board.rows[cell] != covered) continue;
    board.rows[cell] = truth.rows[cell] == mine ? mine : truth.clue_at(cell);
    --left;
  }
  return board;
}

Draft small_planted(Random& random) {
  const size_t width = random.between(2, 7);
  const size_t height = random.between(2, 6);
  return planted(width, height, random);
}

void change_a_cell(Draft& board, Random& random) {
  constexpr std::string_view cells = "..**0112233445678";
  const size_t position = random_position(board, random);
  board.rows[position] = cells[random.below(cells.size())];
}

// Keeps the total, drops it, or moves it by up to 3.
void vary_total(Draft& board, Random& random) {
  if (random.chance(1.0 / 3)) return;
  board.mines =
      random.chance(0.5) ? 0 : std::max(0, static_cast<int>(board.mines) + random.between(-3, 3));
}

Draft tiny(Random& random) {
  const size_t width = random.between(1, 2);
  Draft board(width, random.between(1, 2));
  for (int changes = random.between(0, 2); changes > 0; --changes) change_a_cell(board, random);
  board.mines = random.below(board.cells() + 2);
  return board;
}

// Every cell alike, with the totals at which counts are 0, 1 or beyond 64 bits.
Draft uniform(Random& random) {
  constexpr std::string_view fills = "....**008";
  const size_t width = random.between(1, 12);
  Draft board(width, random.between(1, 12));
  std::ranges::replace(board.rows, covered, fills[random.below(fills.size())]);
  const size_t cells = board.cells();
  const std::array<size_t, 7> totals{0, 1, cells / 2, cells - 1, cells, cells + 1, max_cells};
  board.mines = totals[random.below(totals.size())];
  return board;
}

// One side is about as long as one or two machine words.
Draft word_sized(Random& random) {
  const size_t words = random.between(1, 2);
  const size_t length = 64 * words + random.between(-2, 1);
  const size_t breadth = random.between(1, 3);
  Draft board =
      random.chance(0.5) ? planted(length, breadth, random) : planted(breadth, length, random);
  vary_total(board, random);
  return board;
}

Draft mutated(Random& random) {
  Draft board = small_planted(random);
  for (int changes = random.between(1, 3); changes > 0; --changes) change_a_cell(board, random);
  if (random.chance(0.5)) board.mines = 0;
  return board;
}

// The least or the most mines that the clues allow, or one beyond.
Draft extreme_total(Random& random) {
  Draft board = small_planted(random);
  board.mines = 0;
  const auto [least, most] = *find_total_range(board);
  const std::array totals{least - std::min<size_t>(least, 1), least, most, most + 1};
  board.mines = totals[random.below(totals.size())];
  return board;
}

// The clues allow 3 or 5 mines, but not the total between them.
Draft gap_in_totals(Random& random) {
  std::string rows;
  append_random_symmetry(TextGrid(".22.\n...1\n.32.\n11..\n"), random, rows);
  const TextGrid grid(rows);
  Draft board(grid.width(), grid.height());
  board.rows = rows;
  board.mines = random.between(3, 5);
  return board;
}

}  // namespace

Generated small_board(Random& random, const FamilySettings& /*settings*/, uint64_t /*index*/) {
  Draft board = small_planted(random);
  vary_total(board, random);
  if (random.chance(0.25)) change_a_cell(board, random);
  return with_oracle_count(board);
}

Generated edge_board(Random& random, const FamilySettings& /*settings*/, uint64_t index) {
  constexpr std::array kinds{tiny, uniform, word_sized, mutated, extreme_total, gap_in_totals};
  return with_oracle_count(kinds[index % kinds.size()](random));
}

}  // namespace puzzlebench::minesweeper

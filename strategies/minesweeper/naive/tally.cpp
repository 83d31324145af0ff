#include "strategies/minesweeper/naive/tally.hpp"

#include <gmpxx.h>

#include "core/puzzles/minesweeper/model/probabilities.hpp"

namespace puzzlebench::minesweeper {
namespace {

struct Chance {
  bool certain;
  double value;

  Chance(const mpz_class& part, const mpz_class& whole)
      : certain(part == 0 || part == whole), value(mpq_class(part, whole).get_d()) {}

  void write(ProbabilitiesWriter& writer) const {
    certain ? writer.add_certain(value != 0) : writer.add_uncertain(value);
  }
};

}  // namespace

void Tally::add(const Backtracker& search) {
  Group& group = groups_[search.placed()];
  ++group.placements;
  group.as_mine.resize(search.cells().size());
  for (size_t index = 0; index < group.as_mine.size(); ++index) {
    group.as_mine[index] += static_cast<uint64_t>(search.cells()[index].is_mine);
  }
}

void Tally::write_result(const Board& board, const Backtracker& search,
                         std::span<char> slot) const {
  const std::vector<Backtracker::Cell>& cells = search.cells();
  const size_t free_cells = search.free_cells().positions.size();
  mpz_class count;
  mpz_class free_mines;  // Over all placements and all free cells.
  std::vector<mpz_class> as_mine(cells.size());
  for (const auto& [placed, group] : groups_) {
    mpz_class weight;
    if (board.has_total()) {
      mpz_bin_uiui(weight.get_mpz_t(), free_cells, board.mines - placed);
      free_mines += weight * group.placements * (board.mines - placed);
    } else {
      mpz_setbit(weight.get_mpz_t(), free_cells);
      free_mines += weight * group.placements * free_cells / 2;
    }
    count += weight * group.placements;
    for (size_t index = 0; index < cells.size(); ++index) {
      as_mine[index] += weight * group.as_mine[index];
    }
  }

  const Chance free_chance(free_mines, count * std::max<size_t>(free_cells, 1));
  ProbabilitiesWriter writer(slot, board.width, count.get_str());
  size_t next = 0;
  for (size_t y = 0; y < board.height; ++y) {
    for (size_t x = 0; x < board.width; ++x) {
      if (board.at(x, y) != covered) {
        writer.add_certain(board.at(x, y) == mine);
      } else if (next < cells.size() && cells[next].x == x && cells[next].y == y) {
        Chance(as_mine[next++], count).write(writer);
      } else {
        free_chance.write(writer);
      }
    }
  }
}

}  // namespace puzzlebench::minesweeper

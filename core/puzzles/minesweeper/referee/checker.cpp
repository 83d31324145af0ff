// The board and the witness are treated as flat bytes. The newline after each row holds no mine, so
// it keeps neighbouring rows apart and the sides need no special case. The loops have no early exit
// and work on bytes, so the compiler vectorises them; only a faulty block is searched cell by cell.
#include "core/puzzles/minesweeper/referee/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/find_rare.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench::minesweeper {
namespace {

// The largest whole number of 16-byte vectors whose mines can be counted in a byte.
constexpr size_t block_size = 240;

bool may_stand_on(char mark, char cell) {
  const bool kept = (mark == cell) & !is_clue(cell);
  return kept | ((mark == mine) & (cell == covered)) | ((mark == safe) & is_clue(cell));
}

std::optional<WitnessFault> find_mark_fault(const Board& board, std::string_view witness) {
  const auto position = find_rare(0, witness.size(), [&](size_t index) {
    return !may_stand_on(witness[index], board.rows[index]);
  });
  if (!position) return std::nullopt;
  const char cell = board.rows[*position];
  const char mark = witness[*position];
  const auto fault = [&](std::string reason) {
    return WitnessFault{std::move(reason), {*position}};
  };
  if (cell == '\n') {
    return fault(fmt::format("row {} does not end after column {}", *position / board.stride() + 1,
                             board.width));
  }
  const std::string place = describe_position(board, *position);
  if (mark == mine) return fault(place + " has a mine on a clue");
  if (mark == safe) return fault(place + " lacks its known mine");
  return fault(fmt::format("{} is {}, not '*' or '.'", place, quote({&mark, 1})));
}

// Adds 1 to sums[i] if the witness has a mine at first + i, which may lie outside it.
void add_mines(std::string_view witness, ptrdiff_t first, std::span<uint8_t> sums) {
  const ptrdiff_t end = std::min(std::ssize(sums), std::ssize(witness) - first);
  for (ptrdiff_t index = std::max<ptrdiff_t>(0, -first); index < end; ++index) {
    sums[index] += static_cast<uint8_t>(witness[first + index] == mine);
  }
}

std::optional<WitnessFault> find_clue_fault(const Board& board, std::string_view witness,
                                            size_t start) {
  const std::string_view cells = board.rows.substr(start, block_size);
  const auto stride = static_cast<ptrdiff_t>(board.stride());
  std::array<uint8_t, block_size + 2> columns{};  // Mines at, above and below start - 1 + i.
  for (const ptrdiff_t row_step : {-stride, ptrdiff_t{0}, stride}) {
    add_mines(witness, static_cast<ptrdiff_t>(start) - 1 + row_step,
              std::span(columns).first(cells.size() + 2));
  }
  const auto true_clue = [&](size_t index) {
    return static_cast<char>('0' + columns[index] + columns[index + 1] + columns[index + 2]);
  };
  const auto faulty = find_rare(0, cells.size(), [&](size_t index) {
    const bool differs = cells[index] != true_clue(index);
    return is_clue(cells[index]) & differs;
  });
  if (!faulty) return std::nullopt;
  return WitnessFault{
      fmt::format("the clue at {} is {}, but the mines around it number {}",
                  describe_position(board, start + *faulty), cells[*faulty], true_clue(*faulty)),
      {start + *faulty}};
}

uint8_t count_mines(std::string_view block) {
  uint8_t mines = 0;
  for (const char mark : block) mines += static_cast<uint8_t>(mark == mine);
  return mines;
}

}  // namespace

std::optional<WitnessFault> find_placement_fault(const Board& board, std::string_view witness) {
  if (auto fault = find_mark_fault(board, witness)) return fault;
  size_t mines = 0;
  for (size_t start = 0; start < witness.size(); start += block_size) {
    if (auto fault = find_clue_fault(board, witness, start)) return fault;
    mines += count_mines(witness.substr(start, block_size));
  }
  if (board.has_total() && mines != board.mines) {
    return WitnessFault{
        fmt::format("the mines number {}, but the total is {}", mines, board.mines)};
  }
  return std::nullopt;
}

std::string describe_position(const Board& board, size_t position) {
  return fmt::format("row {}, column {}", position / board.stride() + 1,
                     position % board.stride() + 1);
}

}  // namespace puzzlebench::minesweeper

#include "core/puzzles/sudoku/game/game.hpp"

#include <algorithm>
#include <utility>

namespace puzzlebench::sudoku {

Game::Game(const Grid& givens) : givens_(givens) {
  for (int cell = 0; cell < cell_count; ++cell) entries_[cell].digit = digit_shown_by(givens[cell]);
}

std::vector<int> Game::vetoing_givens(int cell, int digit) const {
  if (digit == at(cell).digit) return {};
  if (is_given(cell)) return {cell};
  std::vector<int> givens;
  for (int other = 0; other < cell_count; ++other) {
    if (is_given(other) && at(other).digit == digit && are_peers(cell, other)) {
      givens.push_back(other);
    }
  }
  return givens;
}

bool Game::clashes(int cell) const {
  if (at(cell).digit == 0) return false;
  for (int other = 0; other < cell_count; ++other) {
    if (at(other).digit == at(cell).digit && are_peers(cell, other)) return true;
  }
  return false;
}

int Game::empty_cells() const {
  return static_cast<int>(std::ranges::count(entries_, 0, &Entry::digit));
}

bool Game::solved() const {
  for (int cell = 0; cell < cell_count; ++cell) {
    if (at(cell).digit == 0 || clashes(cell)) return false;
  }
  return true;
}

bool Game::in_progress() const { return !history_.empty() && !solved(); }

bool Game::play(const Move& move) {
  if (!std::ranges::all_of(move, [this](const Change& change) { return allows(change); })) {
    return false;
  }
  Move effective = move;
  std::erase_if(effective,
                [this](const Change& change) { return change.entry == at(change.cell); });
  if (effective.empty()) return true;
  history_.resize(moves_in_force());
  history_.push_back(std::move(effective));
  redo();
  return true;
}

bool Game::enter(int cell, int digit) {
  const bool wipes_marks = digit == 0 && at(cell).digit == 0;
  return play({{cell, {digit, wipes_marks ? 0 : at(cell).marks}}});
}

bool Game::toggle_mark(int cell, int digit) {
  if (digit < 1 || digit > side || at(cell).digit != 0) return false;
  return play({{cell, {0, at(cell).marks ^ mark_of(digit)}}});
}

bool Game::fill(const Grid& solution) {
  Move move;
  for (int cell = 0; cell < cell_count; ++cell) {
    move.push_back({cell, {digit_shown_by(solution[cell]), at(cell).marks}});
  }
  return play(move);
}

void Game::restart() {
  Move move;
  for (int cell = 0; cell < cell_count; ++cell)
    move.push_back({cell, {digit_shown_by(givens_[cell])}});
  play(move);
}

std::optional<int> Game::undo() {
  if (moves_in_force() == 0) return std::nullopt;
  apply(reversals_.back());
  reversals_.pop_back();
  return history_[moves_in_force()].front().cell;
}

std::optional<int> Game::redo() {
  if (moves_undone() == 0) return std::nullopt;
  const Move& move = history_[moves_in_force()];
  reversals_.push_back(apply(move));
  return move.front().cell;
}

bool Game::allows(const Change& change) const {
  const auto [digit, marks] = change.entry;
  const bool in_range = change.cell >= 0 && change.cell < cell_count && digit >= 0 &&
                        digit <= side && marks >= 0 && marks < mark_of(side + 1);
  return in_range && vetoing_givens(change.cell, digit).empty() &&
         (marks == 0 || !is_given(change.cell));
}

Move Game::apply(const Move& move) {
  Move reversal;
  for (const auto& [cell, entry] : move) {
    reversal.push_back({cell, std::exchange(entries_[cell], entry)});
  }
  std::ranges::reverse(reversal);
  return reversal;
}

}  // namespace puzzlebench::sudoku

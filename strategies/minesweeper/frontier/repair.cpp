#include "strategies/minesweeper/frontier/repair.hpp"

#include <algorithm>

#include "core/base/random.hpp"

namespace puzzlebench::minesweeper::frontier {
namespace {

constexpr size_t smallest_window = 16;
constexpr size_t largest_window = 46;
constexpr int steps_per_window = 60;
constexpr size_t least_patience = 20;
constexpr size_t cells_per_patience = 50;

}  // namespace

bool Repair::run(Effort effort) {
  const Grid& grid = assignment_.grid();
  const auto cells = grid.frontier();
  const size_t patience = least_patience + cells.size() / cells_per_patience;
  Random random(0);
  assignment_.commit();
  for (size_t idle = 0; distance() > 0 && idle < patience;) {
    effort.poll();
    const int32_t distance_before = distance();
    const bool needs_mines = assignment_.mines() < grid.frontier_totals().least;
    open_window(cells[random.below(cells.size())],
                std::min(smallest_window + idle, largest_window));
    if (!refill_window(distance_before, needs_mines)) {
      assignment_.abandon();
      for (const Literal fact : before_) assignment_.assign(fact);
      assignment_.propagate();
    }
    assignment_.commit();
    idle = distance() < distance_before ? 0 : idle + 1;
  }
  return distance() == 0;
}

int32_t Repair::distance() const {
  return assignment_.grid().frontier_totals().distance_to(assignment_.mines());
}

// Reopens about `size` cells, nearest to the seed first.
void Repair::open_window(Cell seed, size_t size) {
  const Grid& grid = assignment_.grid();
  window_.clear();
  before_.clear();
  const auto reopen = [this](Cell cell) {
    window_.push_back(cell);
    before_.push_back(assignment_.fact(cell));
    assignment_.release(cell);
  };
  reopen(seed);
  for (size_t next = 0; next < window_.size() && window_.size() < size; ++next) {
    for (const Cell clue : grid.linked(window_[next])) {
      for (const Cell cell : grid.linked(clue)) {
        if (!assignment_.is_open(cell)) reopen(cell);
      }
    }
  }
  assignment_.wake(window_);
}

// A depth-first search for the first filling that is no further from the total than given.
bool Repair::refill_window(int32_t worst_distance, bool prefer_mines) {
  for (int step = 0; step < steps_per_window; ++step) {
    if (assignment_.propagate()) {
      const auto open =
          std::ranges::find_if(window_, [this](Cell cell) { return assignment_.is_open(cell); });
      if (open != window_.end()) {
        assignment_.decide(literal(*open, prefer_mines));
        continue;
      }
      if (distance() <= worst_distance) return true;
    }
    if (!assignment_.refute_decision()) break;
  }
  return false;
}

}  // namespace puzzlebench::minesweeper::frontier

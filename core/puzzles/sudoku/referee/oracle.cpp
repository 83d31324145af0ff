// Depth-first search. A guess splits a node in two, "this cell holds this digit" and "it does not",
// so every solution is met exactly once, whichever cell is chosen.
//
// A sparse grid can hide a small contradiction behind any number of irrelevant guesses. So a search
// that keeps failing turns to the cells where it has failed most. The worst case is still
// exponential, which the budget of guesses cuts off.
#include "core/puzzles/sudoku/referee/oracle.hpp"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace puzzlebench::sudoku {
namespace {

// About a tenth of a second: a guess takes 0.3 us while counting the empty 9x9 grid's solutions,
// and longer in step with the cells.
constexpr uint64_t usual_guesses(Shape shape) {
  return uint64_t{300'000} * cell_count / std::max(shape.cell_count(), cell_count);
}

// What became of the branches at each cell. An untried cell has the best rate, so each gets a turn.
class FailureRates {
 public:
  void note(int cell, bool failed) {
    ++tries_[cell];
    failures_[cell] += failed ? 1 : 0;
  }

  int most_failing(CellSet cells, int favourite) const {
    int best = favourite;
    for (; cells != 0; cells &= cells - 1) {
      if (rate(first_cell(cells)) > rate(best)) best = first_cell(cells);
    }
    return best;
  }

 private:
  double rate(int cell) const { return (failures_[cell] + 1.0) / (tries_[cell] + 1.0); }

  std::array<uint32_t, cell_count> tries_{}, failures_{};
};

// A path is the node at hand, and the way back to the branches that are still untried.
class ClassicPath {
 public:
  explicit ClassicPath(const Candidates& start) : at_{start, 0} {}

  static constexpr Shape shape() { return classic_shape; }
  const Candidates& node() const { return at_.node; }
  std::string cells() const { return std::string(text_of(at_.node.grid())); }

  bool propagate() {
    const bool failed = !at_.node.propagate();
    if (rates_) rates_->note(at_.guessed_cell, failed);
    if (failed) {
      if (++failures_in_a_row_ == patience) rates_.emplace();
    } else if (at_.node.is_solved()) {
      failures_in_a_row_ = 0;
      rates_.reset();
    }
    return !failed;
  }

  int cell_to_guess() const {
    const int cell = first_cell(at_.node.open_with_fewest_digits());
    return rates_ ? rates_->most_failing(at_.node.open(), cell) : cell;
  }

  void guess(int cell, int digit) {
    at_.guessed_cell = cell;
    untried_[depth_] = at_;
    untried_[depth_++].node.forbid(cell, digit);
    at_.node.require(cell, digit);
  }

  bool backtrack() {
    if (depth_ == 0) return false;
    at_ = untried_[--depth_];
    return true;
  }

 private:
  // Failures in a row. Random minimal puzzles take 2 guesses on average, and seldom 50.
  static constexpr uint64_t patience = 128;

  struct Branch {
    Candidates node;
    int guessed_cell;
  };

  Branch at_;
  std::array<Branch, cell_count> untried_;  // Each guess that is pending has filled a cell.
  int depth_ = 0;
  std::optional<FailureRates> rates_;
  uint64_t failures_in_a_row_ = 0;
};

// Larger grids need a guide from the start: each failure adds weight to the cells that it settled,
// and later failures count for more.
class AnyPath {
 public:
  explicit AnyPath(AnyCandidates start) : node_(std::move(start)), weights_(shape().cell_count()) {
    for (int cell = 0; cell < shape().cell_count(); ++cell) {
      if (node_.digits_left(cell) > 1) open_at_start_.push_back(cell);
    }
  }

  Shape shape() const { return node_.shape(); }
  const AnyCandidates& node() const { return node_; }
  std::string cells() const { return node_.cells(); }

  bool propagate() {
    if (node_.propagate()) return true;
    for (const auto removed : node_.trail().subspan(step_start_)) {
      if (node_.digits_left(removed.cell) <= 1) weights_[removed.cell] += blame_;
    }
    if ((blame_ *= growth) > largest_blame) {
      for (double& weight : weights_) weight /= largest_blame;
      blame_ /= largest_blame;
    }
    return false;
  }

  int cell_to_guess() const {
    // No score for a settled cell; otherwise 1 / digits^3.
    static constexpr auto shares = [] {
      std::array<double, max_side + 1> by_digits{};
      for (int n = 2; n <= max_side; ++n) by_digits[n] = 1.0 / (n * n * n);
      return by_digits;
    }();
    int best = 0;
    double best_score = 0;
    for (const int cell : open_at_start_) {
      const double score = (weights_[cell] + blame_) * shares[node_.digits_left(cell)];
      if (score > best_score) best = cell, best_score = score;
    }
    return best;
  }

  void guess(int cell, int digit) {
    step_start_ = node_.trail().size();
    untried_.push_back({step_start_, cell, digit});
    node_.require(cell, digit);
  }

  bool backtrack() {
    if (untried_.empty()) return false;
    const Branch branch = untried_.back();
    untried_.pop_back();
    node_.undo(step_start_ = branch.trail_size);
    node_.forbid(branch.cell, branch.digit);
    weights_[branch.cell] += blame_;
    return true;
  }

 private:
  static constexpr double growth = 1 + 0x1p-7;
  static constexpr double largest_blame = 0x1p100;

  struct Branch {
    size_t trail_size;
    int cell, digit;
  };

  AnyCandidates node_;
  std::vector<int> open_at_start_;
  std::vector<Branch> untried_;
  size_t step_start_ = 0;  // Where in the trail the last guess or backtrack began.
  std::vector<double> weights_;
  double blame_ = 1;
};

template <class Path>
int choose_digit(const Path& path, int cell, Random* random) {
  int digit = 0;
  if (random == nullptr) {
    while (!path.node().allows(cell, digit)) ++digit;
  } else {
    do {
      digit = static_cast<int>(random->below(path.shape().side()));
    } while (!path.node().allows(cell, digit));
  }
  return digit;
}

template <class Path>
Findings walk(Path& path, const Quest& quest) {
  const uint64_t max_guesses = quest.max_guesses.value_or(usual_guesses(path.shape()));
  Findings findings;
  while (findings.count < quest.limit) {
    if (path.propagate()) {
      if (!path.node().is_solved()) {
        findings.settled = ++findings.guesses <= max_guesses;
        if (!findings.settled) break;
        const int cell = path.cell_to_guess();
        path.guess(cell, choose_digit(path, cell, quest.random));
        continue;
      }
      if (findings.count++ == 0 && quest.first_solution != nullptr) {
        quest.first_solution->cells = path.cells();
      }
    }
    if (!path.backtrack()) break;
  }
  return findings;
}

}  // namespace

Findings search(const Candidates& start, const Quest& quest) {
  ClassicPath path(start);
  return walk(path, quest);
}

Findings search(AnyCandidates start, const Quest& quest) {
  AnyPath path(std::move(start));
  return walk(path, quest);
}

Findings search(const AnyGrid& givens, const Quest& quest) {
  return with_candidates(givens, [&](auto start) { return search(std::move(start), quest); });
}

}  // namespace puzzlebench::sudoku

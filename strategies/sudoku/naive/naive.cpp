// Plain backtracking, the baseline: fill the blanks in reading order, each with the lowest digit
// that its row, column and box lack, and step back when there is none.
//
// Invariant: no two filled cells clash. Nothing looks ahead, so the worst case is exponential in
// the number of blanks, and a sparse grid with no solution may never finish.
//
// Source: this is the textbook method. Tom Dillon's tdoku keeps one like it, with a set of digits
// for each unit, as its "basic" solver.
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/sdk/strategy.hpp"

namespace puzzlebench::sudoku {
namespace {

class Naive {
 public:
  enum Counter { placements };
  static constexpr sdk::About about{.name = "naive",
                                    .family = "backtracking",
                                    .formats = {classic_format, any_size_format},
                                    .counters = {"placements"}};

  void solve(sdk::Job& job) {
    if (!load(job.instance())) return;
    uint64_t placed = 0;
    int filled = 0;
    while (filled >= 0 && !job.done()) {
      if (filled == blank_count_) {
        write(job.instance(), job.add_solution());
        --filled;
      } else if (advance(blanks_[filled])) {
        ++placed;
        ++filled;
      } else {
        --filled;
      }
    }
    job.add_to_counter(placements, placed);
  }

 private:
  struct Cell {
    uint64_t digit;  // Its bit, or 0 while the cell is empty.
    uint16_t index, row, column, box;
  };

  // False if the givens clash.
  bool load(std::string_view instance) {
    const Shape shape = shape_of(instance);
    const int n = shape.side();
    all_digits_ = (uint64_t{1} << n) - 1;
    for (Units* const kind : {&rows_, &columns_, &boxes_}) std::fill_n(kind->begin(), n, 0);
    blank_count_ = 0;
    for (uint16_t index = 0, row = 0; row < n; ++row) {
      auto box = static_cast<uint16_t>(shape.box_at(row, 0));
      for (uint16_t column = 0; column < n; ++box) {
        for (const int end = column + shape.box_width; column < end; ++column, ++index) {
          Cell cell{0, index, row, column, box};
          if (instance[index] == blank) {
            blanks_[blank_count_++] = cell;
            continue;
          }
          cell.digit = uint64_t{1} << digit_of(instance[index]);
          if ((taken(cell) & cell.digit) != 0) return false;
          toggle(cell);
        }
      }
    }
    return true;
  }

  // Moves the cell on to the next digit that fits, or empties it and returns false.
  bool advance(Cell& cell) {
    toggle(cell);
    const uint64_t tried = cell.digit == 0 ? 0 : 2 * cell.digit - 1;
    const uint64_t fitting = all_digits_ & ~taken(cell) & ~tried;
    cell.digit = fitting & -fitting;
    toggle(cell);
    assert((rows_[cell.row] & columns_[cell.column] & boxes_[cell.box] & cell.digit) == cell.digit);
    return cell.digit != 0;
  }

  uint64_t taken(const Cell& cell) const {
    return rows_[cell.row] | columns_[cell.column] | boxes_[cell.box];
  }

  // Enters the cell's digit in its three units, or takes it out again.
  void toggle(Cell cell) {
    rows_[cell.row] ^= cell.digit;
    columns_[cell.column] ^= cell.digit;
    boxes_[cell.box] ^= cell.digit;
  }

  void write(std::string_view instance, std::span<char> witness) const {
    if (witness.empty()) return;
    instance.copy(witness.data(), witness.size());
    for (const Cell& cell : std::span(blanks_).first(blank_count_)) {
      witness[cell.index] = symbol_of(std::countr_zero(cell.digit));
    }
  }

  using Units = std::array<uint64_t, max_side>;

  uint64_t all_digits_ = 0;
  Units rows_{}, columns_{}, boxes_{};
  std::array<Cell, max_side * max_side> blanks_;
  int blank_count_ = 0;
};

}  // namespace
}  // namespace puzzlebench::sudoku

PB_EXPORT_STRATEGY(puzzlebench::sudoku::Naive)

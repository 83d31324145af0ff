// Sudoku as a formula for CaDiCaL. A variable says "this cell holds this digit"; only the pairs
// that the givens leave possible get one. Exactly one is true in each blank cell, and exactly one
// for each digit that a unit lacks, so models and solutions correspond one to one.
//
// Counting forbids each model with a clause and solves again: time and memory grow with the count.
//
// Sources: this is the usual direct encoding; see Lynce and Ouaknine, "Sudoku as a SAT Problem".
// Long lists of choices get Chen's product encoding of "at most one".
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <vector>

#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/sdk/cadical/formula.hpp"
#include "core/sdk/strategy.hpp"

namespace puzzlebench::sudoku {
namespace {

// A clause for each pair would give an empty 60x60 grid 25 million.
constexpr size_t most_for_pairs = 16;

void forbid_pairs(std::span<const int> choices, sdk::Formula& formula) {
  for (size_t second = 1; second < choices.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      formula.add_clause({-choices[first], -choices[second]});
    }
  }
}

// The choices are laid out in a square. Each implies its row and its column, and at most one of
// either holds.
void forbid_two_by_product(std::span<const int> choices, sdk::Formula& formula) {
  const auto width = static_cast<size_t>(std::ceil(std::sqrt(choices.size())));
  std::vector<int> columns(width), rows((choices.size() + width - 1) / width);
  for (std::vector<int>* const lines : {&rows, &columns}) {
    for (int& line : *lines) line = formula.new_variable();
    forbid_pairs(*lines, formula);
  }
  for (size_t at = 0; at < choices.size(); ++at) {
    formula.add_clause({-choices[at], rows[at / width]});
    formula.add_clause({-choices[at], columns[at % width]});
  }
}

class Sat {
 public:
  enum Counter { variables };
  static constexpr sdk::About about{.name = "sat",
                                    .family = "sat",
                                    .formats = {classic_format, any_size_format},
                                    .counters = {"variables"}};

  void solve(sdk::Job& job) {
    const std::string_view instance = job.instance();
    shape_ = shape_of(instance);
    if (!find_possible_digits(instance)) return;
    sdk::Formula formula(job);
    encode_cells(instance, formula);
    encode_units(formula);
    job.add_to_counter(variables, all_variables_.size());
    formula.enumerate(all_variables_, [&](std::span<char> witness) {
      instance.copy(witness.data(), witness.size());
      for (int cell = 0; cell < shape_.cell_count(); ++cell) {
        for (int digit = 0; digit < shape_.side(); ++digit) {
          if (variable(cell, digit) != 0 && formula.is_true(variable(cell, digit))) {
            assert(witness[cell] == blank);
            witness[cell] = symbol_of(digit);
          }
        }
      }
      assert(std::ranges::count(witness, blank) == 0);
    });
  }

 private:
  // 0 stands for no variable.
  int& variable(int cell, int digit) { return variables_[cell * shape_.side() + digit]; }

  // False if the givens clash.
  bool find_possible_digits(std::string_view instance) {
    given_in_unit_ = {};
    for (int cell = 0; cell < shape_.cell_count(); ++cell) {
      if (instance[cell] == blank) continue;
      const uint64_t bit = uint64_t{1} << digit_of(instance[cell]);
      for (const int unit : shape_.units_of(cell)) {
        if ((given_in_unit_[unit] & bit) != 0) return false;
        given_in_unit_[unit] |= bit;
      }
    }
    return true;
  }

  void encode_cells(std::string_view instance, sdk::Formula& formula) {
    variables_.assign(shape_.cell_count() * shape_.side(), 0);
    all_variables_.clear();
    for (int cell = 0; cell < shape_.cell_count(); ++cell) {
      if (instance[cell] != blank) continue;
      uint64_t ruled_out = 0;
      for (const int unit : shape_.units_of(cell)) ruled_out |= given_in_unit_[unit];
      choices_.clear();
      for (int digit = 0; digit < shape_.side(); ++digit) {
        if ((ruled_out >> digit & 1) != 0) continue;
        variable(cell, digit) = all_variables_.emplace_back(formula.new_variable());
        choices_.push_back(variable(cell, digit));
      }
      require_one_choice(formula);
    }
  }

  void encode_units(sdk::Formula& formula) {
    for (int unit = 0; unit < shape_.unit_count(); ++unit) {
      std::array<int, max_side> cells;
      for (int place = 0; place < shape_.side(); ++place)
        cells[place] = shape_.cell_of(unit, place);
      for (int digit = 0; digit < shape_.side(); ++digit) {
        if ((given_in_unit_[unit] >> digit & 1) != 0) continue;
        choices_.clear();
        for (const int cell : std::span(cells).first(shape_.side())) {
          if (variable(cell, digit) != 0) choices_.push_back(variable(cell, digit));
        }
        require_one_choice(formula);
      }
    }
  }

  void require_one_choice(sdk::Formula& formula) const {
    formula.add_clause(choices_);
    (choices_.size() <= most_for_pairs ? forbid_pairs : forbid_two_by_product)(choices_, formula);
  }

  Shape shape_;
  std::array<uint64_t, 3 * max_side> given_in_unit_{};
  std::vector<int> variables_;  // By cell, then digit.
  std::vector<int> all_variables_;
  std::vector<int> choices_;
};

}  // namespace
}  // namespace puzzlebench::sudoku

PB_EXPORT_STRATEGY(puzzlebench::sudoku::Sat)

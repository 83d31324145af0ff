#include "strategies/minesweeper/sat/cardinality.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace puzzlebench::minesweeper {
namespace {

// Says that if `count` of up to eight literals, each times `sign`, are true, so is one of
// `consequences`.
void add_threshold(sdk::Formula& formula, std::span<const int> literals, int sign, int count,
                   std::initializer_list<int> consequences = {}) {
  std::array<int, 8> clause;
  for (unsigned subset = 0; subset < 1U << literals.size(); ++subset) {
    if (std::popcount(subset) != std::max(count, 0)) continue;
    int* end = std::ranges::copy(consequences, clause.data()).out;
    for (unsigned rest = subset; rest != 0; rest &= rest - 1) {
      *end++ = -sign * literals[std::countr_zero(rest)];
    }
    formula.add_clause(std::span(clause.data(), end));
  }
}

// Defines low + 2 * carry as the number of true inputs, of which there are two or three.
void add_adder(sdk::Formula& formula, std::span<const int> inputs, int low, int carry) {
  const int size = static_cast<int>(inputs.size());
  add_threshold(formula, inputs, +1, 1, {low, carry});
  add_threshold(formula, inputs, +1, 2, {carry});
  add_threshold(formula, inputs, +1, 3, {low});
  add_threshold(formula, inputs, -1, size - 2, {-low, -carry});
  add_threshold(formula, inputs, -1, size - 1, {-carry});
  add_threshold(formula, inputs, -1, size, {-low});
}

// The bits of the number of true literals, lowest first.
std::vector<int> add_binary_sum(sdk::Formula& formula, std::span<const int> literals) {
  std::vector<int> bits;
  std::vector<int> column(literals.begin(), literals.end());
  while (!column.empty()) {
    std::vector<int> carries;
    for (size_t next = 0; column.size() - next > 1;) {
      const size_t inputs = std::min<size_t>(3, column.size() - next);
      column.push_back(formula.new_variable());
      carries.push_back(formula.new_variable());
      add_adder(formula, std::span(column).subspan(next, inputs), column.back(), carries.back());
      next += inputs;
    }
    bits.push_back(column.back());
    column = std::move(carries);
  }
  return bits;
}

// A number is above the bound if it has all the bound's ones down to a place where it has one more.
void add_upper_bound(sdk::Formula& formula, std::span<const int> bits, size_t bound) {
  std::vector<int> clause;
  for (size_t place = bits.size(); place-- > 0;) {
    clause.push_back(-bits[place]);
    if ((bound >> place & 1) != 0) continue;
    formula.add_clause(clause);
    clause.pop_back();
  }
}

std::vector<int> merge_sums(sdk::Formula& formula, std::span<const int> left,
                            std::span<const int> right) {
  std::vector<int> sum(left.size() + right.size());
  for (int& literal : sum) literal = formula.new_variable();
  for (size_t j = 0; j < right.size(); ++j) formula.add_clause({-right[j], sum[j]});
  for (size_t i = 0; i < left.size(); ++i) {
    formula.add_clause({-left[i], sum[i]});
    for (size_t j = 0; j < right.size(); ++j) {
      formula.add_clause({-left[i], -right[j], sum[i + j + 1]});
    }
  }
  return sum;
}

}  // namespace

void add_equation(sdk::Formula& formula, const Equation& equation) {
  add_threshold(formula, equation.variables(), +1, equation.mines + 1);
  add_threshold(formula, equation.variables(), -1, equation.size - equation.mines + 1);
}

std::vector<int> add_unary_sum(sdk::Formula& formula, std::span<const int> literals) {
  std::vector<std::vector<int>> sums;
  for (const int literal : literals) sums.push_back({literal});
  // Only neighbours are merged, so that each partial sum is of cells that lie close together.
  for (size_t gap = 1; gap < sums.size(); gap *= 2) {
    for (size_t index = 0; index + gap < sums.size(); index += 2 * gap) {
      sums[index] = merge_sums(formula, sums[index], sums[index + gap]);
    }
  }
  return sums.front();
}

void add_sum_in_range(sdk::Formula& formula, std::span<const int> literals, size_t least,
                      size_t most) {
  std::vector<int> bits = add_binary_sum(formula, literals);
  add_upper_bound(formula, bits, std::min(most, literals.size()));
  // Complementing the bits reverses the order of the numbers.
  for (int& bit : bits) bit = -bit;
  add_upper_bound(formula, bits, ~least);
}

}  // namespace puzzlebench::minesweeper

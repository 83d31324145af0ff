// Three ways to say in clauses how many of some literals are true, for ever more literals.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/sdk/cadical/formula.hpp"
#include "strategies/minesweeper/sat/problem.hpp"

namespace puzzlebench::minesweeper {

// Forbids each smallest set of too many mines or too many safe cells. It needs no new variable, and
// unit propagation then applies the one-clue rules.
void add_equation(sdk::Formula& formula, const Equation& equation);

// A totalizer (Bailleux and Boufkhad, 2003): literal k of the result is true if more than k of the
// inputs are. It propagates fully, but its size is quadratic.
std::vector<int> add_unary_sum(sdk::Formula& formula, std::span<const int> literals);

// Requires from `least` to `most` true literals, through a tree of adders. Its size is linear, but
// it propagates little.
void add_sum_in_range(sdk::Formula& formula, std::span<const int> literals, size_t least,
                      size_t most);

}  // namespace puzzlebench::minesweeper

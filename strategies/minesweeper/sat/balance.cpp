#include "strategies/minesweeper/sat/balance.hpp"

#include <algorithm>

#include "strategies/minesweeper/sat/cardinality.hpp"

namespace puzzlebench::minesweeper {
namespace {

constexpr size_t largest_component = 500;

// Cells that are not fixed and that clues link. It numbers its own variables from 1.
struct Component {
  std::vector<size_t> cells;
  std::vector<Equation> equations;
};

// The equations of each cell.
std::vector<std::vector<uint32_t>> index_equations(const Problem& problem) {
  std::vector<std::vector<uint32_t>> of_cell(problem.positions.size());
  for (uint32_t index = 0; index < problem.equations.size(); ++index) {
    for (const int variable : problem.equations[index].variables())
      of_cell[variable - 1].push_back(index);
  }
  return of_cell;
}

// Smallest first, and each in breadth-first order.
std::vector<Component> find_components(const Problem& problem,
                                       const std::vector<CellValue>& cells) {
  const auto equations_of = index_equations(problem);
  std::vector<Component> components;
  std::vector<int> own_variable(cells.size());
  std::vector<bool> is_taken(problem.equations.size());
  const auto join = [&](size_t cell) {
    if (own_variable[cell] == 0) {
      components.back().cells.push_back(cell);
      own_variable[cell] = static_cast<int>(components.back().cells.size());
    }
    return own_variable[cell];
  };
  const auto take = [&](uint32_t index) {
    if (is_taken[index]) return;
    is_taken[index] = true;
    Equation own{.mines = problem.equations[index].mines};
    for (const int variable : problem.equations[index].variables()) {
      if (!cells[variable - 1].is_fixed) {
        own.add(join(variable - 1));
      } else if (cells[variable - 1].is_mine) {
        --own.mines;
      }
    }
    components.back().equations.push_back(own);
  };
  for (size_t start = 0; start < cells.size(); ++start) {
    if (cells[start].is_fixed || own_variable[start] != 0) continue;
    const Component& component = components.emplace_back();
    join(start);
    for (size_t next = 0; next < component.cells.size(); ++next) {
      std::ranges::for_each(equations_of[component.cells[next]], take);
    }
  }
  std::ranges::stable_sort(components, {}, [](const Component& one) { return one.cells.size(); });
  return components;
}

// Returns how many it has shed. That is fewer than `excess` only if no more can be.
size_t shed_within(const Component& component, sdk::Job& job, bool mines, size_t excess,
                   std::vector<CellValue>& cells) {
  sdk::Formula formula(job);
  std::vector<int> unwanted(component.cells.size());
  for (int& literal : unwanted) literal = (mines ? 1 : -1) * formula.new_variable();
  for (const Equation& equation : component.equations) add_equation(formula, equation);
  const std::vector<int> more_than = add_unary_sum(formula, unwanted);

  const auto count = [&]() -> size_t {
    return std::ranges::count(component.cells, mines,
                              [&](size_t cell) { return cells[cell].is_mine; });
  };
  const size_t before = count();
  for (size_t now = before; now > 0 && before - now < excess; now = count()) {
    formula.add_clause({-more_than[now - 1]});
    if (!formula.solve()) break;
    int variable = 0;
    for (const size_t cell : component.cells) cells[cell].is_mine = formula.is_true(++variable);
  }
  return before - count();
}

}  // namespace

bool shed(const Problem& problem, sdk::Job& job, bool mines, size_t excess,
          std::vector<CellValue>& cells) {
  for (const Component& component : find_components(problem, cells)) {
    if (job.stop_requested()) return false;
    if (component.cells.size() > largest_component) return true;
    excess -= std::min(excess, shed_within(component, job, mines, excess, cells));
    if (excess == 0) return true;
  }
  return false;
}

}  // namespace puzzlebench::minesweeper

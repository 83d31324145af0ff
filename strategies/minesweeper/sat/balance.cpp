#include "strategies/minesweeper/sat/balance.hpp"

#include <algorithm>
#include <array>

#include "strategies/minesweeper/sat/cardinality.hpp"

namespace puzzlebench::minesweeper {
namespace {

struct Pass {
  size_t most_cells;
  bool whole_components_only;
};

// Small windows are cheap and usually enough. The last size covers the components of 50x50 `tight`
// boards, and its totalizer has two million clauses.
constexpr std::array passes{Pass{32, false}, Pass{128, false}, Pass{2000, true}};

// Linked cells, in breadth-first order. Cell i of them is variable i + 1 of the equations.
struct Region {
  std::vector<size_t> cells;
  std::vector<Equation> equations;
  bool is_whole_component = true;
};

class Shedder {
 public:
  Shedder(const Problem& problem, sdk::Job& job, bool mines, std::vector<CellValue>& cells)
      : problem_(problem),
        job_(job),
        mines_(mines),
        cells_(cells),
        equations_of_(cells.size()),
        own_variable_(cells.size()) {
    for (uint32_t index = 0; index < problem.equations.size(); ++index) {
      for (const int variable : problem.equations[index].variables()) {
        equations_of_[variable - 1].push_back(index);
      }
    }
    for (const CellValue& cell : cells) is_spent_.push_back(cell.is_fixed);
  }

  bool shed(size_t excess) {
    for (const Pass& pass : passes) {
      std::vector<bool> is_seen = is_spent_;
      for (size_t start = 0; start < cells_.size(); ++start) {
        if (is_seen[start]) continue;
        if (job_.stop_requested()) return false;
        const Region region = grow(start, pass.most_cells);
        for (const size_t cell : region.cells) is_seen[cell] = true;
        if (pass.whole_components_only && !region.is_whole_component) continue;
        const size_t gain = shed_within(region, excess);
        if (gain >= excess) return true;
        excess -= gain;
        for (const size_t cell : region.cells) is_spent_[cell] = region.is_whole_component;
      }
    }
    return std::ranges::find(is_spent_, false) != is_spent_.end();
  }

 private:
  Region grow(size_t start, size_t most_cells) {
    Region region{.cells = {start}};
    own_variable_[start] = 1;
    for (size_t next = 0; next < region.cells.size(); ++next) {
      for (const uint32_t index : equations_of_[region.cells[next]]) {
        const Equation own = localise(problem_.equations[index], most_cells, region);
        // Each of its cells comes by here, and only the first adds it.
        if (std::ranges::min(own.variables()) == static_cast<int>(next + 1)) {
          region.equations.push_back(own);
        }
      }
    }
    for (const size_t cell : region.cells) own_variable_[cell] = 0;
    return region;
  }

  // The equation in the region's variables. Its cells join the region while there is room.
  Equation localise(const Equation& equation, size_t most_cells, Region& region) {
    Equation own{.mines = equation.mines};
    for (const int variable : equation.variables()) {
      const size_t cell = variable - 1;
      if (own_variable_[cell] == 0 && !cells_[cell].is_fixed) {
        if (region.cells.size() < most_cells) {
          region.cells.push_back(cell);
          own_variable_[cell] = static_cast<int>(region.cells.size());
        } else {
          region.is_whole_component = false;
        }
      }
      if (own_variable_[cell] != 0) {
        own.add(own_variable_[cell]);
      } else if (cells_[cell].is_mine) {
        --own.mines;
      }
    }
    return own;
  }

  // Returns how many it has shed. That is fewer than `excess` only if no more can be.
  size_t shed_within(const Region& region, size_t excess) {
    sdk::Formula formula(job_);
    std::vector<int> unwanted(region.cells.size());
    for (int& literal : unwanted) literal = (mines_ ? 1 : -1) * formula.new_variable();
    for (const Equation& equation : region.equations) add_equation(formula, equation);
    const std::vector<int> more_than = add_unary_sum(formula, unwanted);

    const auto count = [&]() -> size_t {
      return std::ranges::count(region.cells, mines_,
                                [&](size_t cell) { return cells_[cell].is_mine; });
    };
    const size_t before = count();
    for (size_t now = before; now > 0 && before - now < excess; now = count()) {
      formula.add_clause({-more_than[now - 1]});
      // Staying near the last model keeps the steps small, so that they seldom overshoot.
      int variable = 0;
      for (const size_t cell : region.cells) {
        formula.prefer(++variable * (cells_[cell].is_mine ? 1 : -1));
      }
      if (!formula.solve()) break;
      variable = 0;
      for (const size_t cell : region.cells) cells_[cell].is_mine = formula.is_true(++variable);
    }
    return before - count();
  }

  const Problem& problem_;
  sdk::Job& job_;
  bool mines_;
  std::vector<CellValue>& cells_;
  std::vector<std::vector<uint32_t>> equations_of_;  // Each cell.
  std::vector<int> own_variable_;                    // 0 outside the region that is being grown.
  std::vector<bool> is_spent_;                       // Fixed, or in a component at its limit.
};

}  // namespace

bool shed(const Problem& problem, sdk::Job& job, bool mines, size_t excess,
          std::vector<CellValue>& cells) {
  return Shedder(problem, job, mines, cells).shed(excess);
}

}  // namespace puzzlebench::minesweeper

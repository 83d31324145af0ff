#include "core/puzzles/sudoku/text/parser.hpp"

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

namespace puzzlebench::sudoku {
namespace {

class Parser final : public InstanceParser {
 public:
  size_t max_line_bytes() const override { return size_t{1} << 20; }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    if (line.empty() || line.starts_with('#')) return;
    if (line.size() != cell_count || line.find_first_not_of(".0123456789") != line.npos) {
      throw LineError(number, "expected 81 cells, not " + quote(line));
    }
    Grid grid = grid_of(line);
    std::replace(grid.begin(), grid.end(), '0', blank);
    out.add(text_of(grid), number);
  }

  void finish(InstanceList& /*out*/) override {}
};

}  // namespace

std::unique_ptr<InstanceParser> make_file_parser() { return std::make_unique<Parser>(); }

}  // namespace puzzlebench::sudoku

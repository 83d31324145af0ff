// An answer is a map with its dead ends marked: as rows, spaced rows, or one line of rows.
#include "core/puzzles/roads/text/answers.hpp"

#include <algorithm>

#include "core/base/find_rare.hpp"
#include "core/base/text_grid.hpp"
#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {
namespace {

constexpr bool is_marked_tile(char c) { return (c == road) | (c == empty) | (c == dead_end); }

class Notation final : public AnswerNotation {
 public:
  void read(std::string_view line, std::string_view instance, AnswerLine& out) override {
    const auto width =
        find_rare(0, line.size(), [=](size_t i) { return !is_marked_tile(line[i]); });
    if (!width) {
      out.kind = AnswerLine::Kind::row;
      out.cells = line;
      return;
    }
    const char separator = line[*width];
    const auto is_stray = [&](char c) { return c != separator && !is_marked_tile(c); };
    if (*width == 0 || std::ranges::any_of(line, is_stray)) return;
    out.cells = line;
    std::ranges::replace(out.cells, separator, '\n');
    if (!out.cells.ends_with('\n')) out.cells += '\n';
    if (*width == TextGrid(instance).width() && out.cells.size() == instance.size() &&
        separator != ' ') {
      out.kind = AnswerLine::Kind::grids;
      out.grid_bytes = out.cells.size();
    } else {
      out.kind = AnswerLine::Kind::row;
      std::erase(out.cells, '\n');
    }
  }

  Likeness compare(std::string_view grid, std::string_view instance,
                   std::string& witness) const override {
    if (grid.size() != instance.size() || grid.find('\n') != instance.find('\n')) return {};
    witness = grid;
    const auto differs = [=](size_t i) {
      return (grid[i] == dead_end ? road : grid[i]) != instance[i];
    };
    return {.has_size = true,
            .keeps_givens = !find_rare(0, grid.size(), differs),
            .is_echo = grid == instance,
            .is_finished = true};
  }
};

}  // namespace

std::unique_ptr<AnswerNotation> make_notation() { return std::make_unique<Notation>(); }

}  // namespace puzzlebench::roads

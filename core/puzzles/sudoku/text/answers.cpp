// An answer is a grid in any layout of a corpus. It may follow a label, and have an echo beside it.
#include "core/puzzles/sudoku/text/answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/numbers.hpp"
#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/puzzles/sudoku/text/fields.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

class AnswerLayouts final : public AnswerNotation {
 public:
  void read(std::string_view line, std::string_view instance, AnswerLine& out) override {
    shape_ = shape_of(instance);
    fields_.split(line);
    if (is_rule(fields_)) {
      out.kind = AnswerLine::Kind::gap;
    } else if (!read_whole_fields(out) && !read_groups(0, out) && !read_after_label(line, out)) {
      note_damage(out);
    }
  }

  Likeness compare(std::string_view grid, std::string_view instance,
                   std::string& witness) const override {
    const std::string_view givens = cells_in(instance);
    if (grid.size() != givens.size()) return {};
    witness = grid;
    const auto keeps = [](char given, char shown) { return given == blank || given == shown; };
    return {.has_size = true,
            .keeps_givens = std::ranges::equal(givens, grid, keeps),
            .is_echo = grid == givens,
            .is_finished = grid.find(blank) == std::string_view::npos};
  }

 private:
  char cell_for(char written) const {
    if (digit_of(written) < shape_.side()) return written;
    return std::string_view(".0-_*?x").find(written) != std::string_view::npos ? blank : '\0';
  }

  bool append_cells(std::string_view field, std::string& cells) const {
    if (!std::ranges::all_of(field, [&](char c) { return cell_for(c) != '\0'; })) return false;
    for (const char written : field) cells += cell_for(written);
    return true;
  }

  // Grids that are one field each, among any others.
  bool read_whole_fields(AnswerLine& out) const {
    out.grid_bytes = shape_.cell_count();
    for (std::string_view field : fields_) {
      field.remove_prefix(field.find_last_of("=>") + 1);
      field = field.substr(0, field.find(box_mark));
      if (field.size() == out.grid_bytes) append_cells(field, out.cells);
    }
    if (out.cells.empty()) return false;
    out.kind = AnswerLine::Kind::grids;
    if (fields_.size() > 1 && fields_[0].size() == out.grid_bytes &&
        fields_.line()[fields_[0].end() - fields_.line().begin()] == ':') {
      out.count = parse_whole(fields_[1]);
    }
    return true;
  }

  // A row or a grid, or two of either, in groups of equal size.
  bool read_groups(size_t least_groups, AnswerLine& out) const {
    out.cells.clear();
    if (fields_.size() < least_groups || !fields_.evenly_grouped()) return false;
    for (const std::string_view field : fields_) {
      if (!append_cells(field, out.cells)) return false;
    }
    const auto is_one_or_two = [&](size_t cells) {
      return out.cells.size() == cells || out.cells.size() == 2 * cells;
    };
    if (is_one_or_two(shape_.cell_count())) out.kind = AnswerLine::Kind::grids;
    if (is_one_or_two(shape_.side())) out.kind = AnswerLine::Kind::row;
    return out.kind != AnswerLine::Kind::remark;
  }

  // One number after a label is a figure, however many digits it has.
  bool read_after_label(std::string_view line, AnswerLine& out) {
    for (const size_t end : {line.find_last_of(":="), line.find_first_of(" \t")}) {
      if (end == std::string_view::npos) continue;
      fields_.split(line.substr(end + 1));
      if (read_groups(2, out)) return true;
    }
    fields_.split(line);
    return false;
  }

  void note_damage(AnswerLine& out) const {
    const auto is_given = [&](char c) { return digit_of(c) < shape_.side(); };
    for (const std::string_view field : fields_) {
      const auto givens = static_cast<size_t>(std::ranges::count_if(field, is_given));
      if (4 * givens < 3 * out.grid_bytes || 10 * givens < 9 * field.size()) continue;
      out.kind = AnswerLine::Kind::damaged;
      out.problem = field.size() == out.grid_bytes
                        ? "the answer has a character that is no cell"
                        : fmt::format("expected {} cells, not {}", out.grid_bytes, field.size());
    }
  }

  Shape shape_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<AnswerNotation> make_notation() { return std::make_unique<AnswerLayouts>(); }

}  // namespace puzzlebench::sudoku

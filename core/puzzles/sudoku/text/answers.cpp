// An answer is a grid in any layout and alphabet of a corpus. It may follow a label, and have an
// echo beside it.
#include "core/puzzles/sudoku/text/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

// A cell that is not of the grid's own alphabet is left as it is, for the checker to name.
std::string canonical_cells(std::string_view grid, int grid_side) {
  const auto is_canonical = [&](char cell) { return cell == blank || digit_of(cell) < grid_side; };
  std::string cells(grid);
  if (std::ranges::all_of(grid, is_canonical)) return cells;
  AlphabetEvidence evidence(grid_side);
  evidence.add(grid, false);
  const Alphabet symbols(evidence.likeliest_kind(), grid_side);
  for (char& cell : cells) {
    if (symbols.has(cell)) symbols.write_canonical({&cell, 1}, &cell);
  }
  return cells;
}

bool keeps(char given, char shown) { return given == blank || given == shown; }

class AnswerLayouts final : public AnswerNotation {
 public:
  explicit AnswerLayouts(AnswerForm form) : is_counting_(form == AnswerForm::count) {}

  void read(std::string_view line, std::string_view instance, AnswerLine& out) override {
    use_shape(shape_of(instance));
    fields_.split(line);
    if (is_rule(fields_)) {
      out.kind = AnswerLine::Kind::gap;
    } else if (is_column_header(instance)) {
      return;
    } else if (!read_whole_fields(out) && !read_groups(0, out) && !read_part(line, out)) {
      note_damage(out);
    }
  }

  Likeness compare(std::string_view grid, std::string_view instance,
                   std::string& witness) const override {
    const std::string_view givens = cells_in(instance);
    if (grid.size() != givens.size()) return {};
    witness = canonical_cells(grid, shape_of(instance).side());
    return {.has_size = true,
            .keeps_givens = std::ranges::equal(givens, witness, keeps),
            .is_echo = witness == givens,
            .is_finished = witness.find(blank) == std::string_view::npos};
  }

 private:
  // Only a whole grid shows its alphabet, so until then a cell is whatever any of them has.
  void use_shape(Shape shape) {
    if (std::exchange(shape_, shape) == shape && cells_[blank] != '\0') return;
    cells_.fill('\0');
    for (size_t index = 0; index < Alphabet::names.size(); ++index) {
      const auto kind = static_cast<Alphabet::Kind>(index);
      if (!Alphabet::exists(kind, shape.side())) continue;
      const Alphabet symbols(kind, shape.side());
      for (size_t byte = 0; byte < cells_.size(); ++byte) {
        const auto written = static_cast<char>(byte);
        if (!symbols.has(written) || cells_[byte] == written) continue;
        cells_[byte] = symbols.is_blank(written) ? blank : written;
      }
    }
  }

  char cell_for(char written) const { return cells_[static_cast<uint8_t>(written)]; }

  // A line that counts up is a row only in a likely alphabet, and if it keeps the givens of one.
  bool is_column_header(std::string_view instance) const {
    if (std::ssize(fields_) != shape_.side() || !counts_columns(fields_)) return false;
    if (fields_[0] != "1" && shape_.side() <= side) return true;
    if (fields_[0] == "0") return false;
    for (int row = 0; row < shape_.side(); ++row) {
      const std::string_view givens = instance.substr(row * shape_.side(), shape_.side());
      if (std::ranges::equal(givens, alphabet.substr(0, givens.size()), keeps)) return false;
    }
    return true;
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
      // A full stop, or a sign of progress that was printed without a line end.
      const std::string_view bare = trimmed(field, ".+");
      if (bare.size() == out.grid_bytes && bare.find(blank) == bare.npos) field = bare;
      if (field.size() == out.grid_bytes) append_cells(field, out.cells);
    }
    if (out.cells.empty()) return false;
    out.kind = AnswerLine::Kind::grids;
    if (fields_.size() > 1 && fields_[0].size() == out.grid_bytes &&
        fields_.line()[fields_[0].end() - fields_.line().begin()] == ':') {
      out.count = parse_whole(fields_[1]);
    } else if (is_counting_ && fields_.size() == 2 && fields_[1].size() != out.grid_bytes &&
               out.cells.size() == out.grid_bytes) {
      // Unless it may be the number of givens.
      const uint64_t givens = out.grid_bytes - std::ranges::count(out.cells, blank);
      if (const auto count = parse_whole(fields_[1]); count != givens || givens < 3)
        out.count = count;
    }
    return true;
  }

  // A row or a grid, or two of either, in groups of equal size.
  bool read_groups(size_t least_groups, AnswerLine& out) const {
    out.cells.clear();
    if (fields_.size() < least_groups) return false;
    std::string written = written_cells(fields_);
    if (written.size() % shape_.side() != 0) written = cells_with_empty_fields(fields_.line());
    if (!append_cells(written, out.cells)) return false;
    const auto is_one_or_two = [&](size_t cells) {
      return out.cells.size() == cells || out.cells.size() == 2 * cells;
    };
    if (is_one_or_two(shape_.cell_count())) out.kind = AnswerLine::Kind::grids;
    if (is_one_or_two(shape_.side())) out.kind = AnswerLine::Kind::row;
    return out.kind != AnswerLine::Kind::remark;
  }

  // The cells may follow a label, or be an array in JSON. One number there is a figure, however
  // many digits it has.
  bool read_part(std::string_view line, AnswerLine& out) {
    const auto read_cells = [&](std::string_view part) {
      fields_.split(part);
      return read_groups(2, out);
    };
    std::string grids;
    for (size_t start = 0; (start = line.find('[', start)) != std::string_view::npos;) {
      const size_t end = std::min(
          line.find(line.substr(start).starts_with("[[") ? "]]" : "]", start), line.size());
      if (read_cells(line.substr(start, end - start)) && out.kind == AnswerLine::Kind::grids)
        grids += out.cells;
      out.kind = AnswerLine::Kind::remark;
      start = end;
    }
    if (!grids.empty()) {
      out.kind = AnswerLine::Kind::grids;
      out.cells = grids;
      return true;
    }
    for (const size_t end :
         {line.find_last_of(":="), line.find_first_of(" \t"), line.find_first_of(",;")}) {
      if (end != std::string_view::npos && read_cells(line.substr(end + 1))) return true;
    }
    fields_.split(line);
    return false;
  }

  void note_damage(AnswerLine& out) const {
    const auto is_symbol = [&](char c) { return digit_of(c) < shape_.side(); };
    for (const std::string_view field : fields_) {
      const auto givens = static_cast<size_t>(std::ranges::count_if(field, is_symbol));
      if (4 * givens < 3 * out.grid_bytes || 10 * givens < 9 * field.size()) continue;
      out.kind = AnswerLine::Kind::damaged;
      out.problem = field.size() == out.grid_bytes
                        ? "the answer has a character that is no cell"
                        : fmt::format("expected {} cells, not {}", out.grid_bytes, field.size());
    }
  }

  bool is_counting_;
  Shape shape_;
  std::array<char, 256> cells_{};  // By written byte: itself, a blank, or NUL for no cell.
  Fields fields_;
};

}  // namespace

std::unique_ptr<AnswerNotation> make_notation(AnswerForm form) {
  return std::make_unique<AnswerLayouts>(form);
}

}  // namespace puzzlebench::sudoku

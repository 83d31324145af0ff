// Reads the lines of a file whose notation is known. Each is a puzzle, a row of a grid, a gap or a
// title, and anything else is a fault. Lines are judged by their form, so a file may mix the forms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/instance_parser.hpp"
#include "core/puzzles/sudoku/text/bare_lines.hpp"
#include "core/puzzles/sudoku/text/grid_builder.hpp"
#include "core/puzzles/sudoku/text/line_form.hpp"
#include "core/puzzles/sudoku/text/record.hpp"
#include "core/puzzles/sudoku/text/solutions_below.hpp"
#include "core/puzzles/sudoku/text/titles.hpp"

namespace puzzlebench::sudoku {

// Its members are as InstanceParser's.
class LineParser {
 public:
  explicit LineParser(Notation notation);
  LineParser(const LineParser&) = delete;
  LineParser& operator=(const LineParser&) = delete;

  const Notation& notation() const { return notation_; }

  // A shortcut for a row of digits and dots, either packed or with a space or comma after each.
  // False for any other line.
  bool take_plain_row(std::string_view line, uint64_t number, InstanceList& out);

  // Takes any line but a comment.
  void take_line(std::string_view line, uint64_t number, InstanceList& out);
  void take_solution_title() { titles_.take_solution_title(); }

  // The line gave the last instance of `out`, and nothing else. take_plain_lines() then takes those
  // of its form, until any other comes.
  void learn_form(std::string_view line, bool is_json, const InstanceList& out);
  bool knows_form() const { return form_.is_known(); }
  void forget_form() { form_.forget(); }

  Lines take_plain_lines(std::string_view text, uint64_t number, size_t most, InstanceList& out);
  bool may_add_to_last() const { return solutions_.awaits_solution(); }
  void finish();

 private:
  enum class Item { nothing, puzzle, solved_puzzle, labelled_full_grid, rows };

  size_t take_bare_lines(std::string_view text, uint64_t number, size_t most, InstanceList& out);
  bool take_plain_grids(LineForm::Match grids, uint64_t number, InstanceList& out);
  void note_last_puzzle(const InstanceList& out);
  bool take_saved_progress(std::string_view line);
  bool take_boxed_line(std::string_view line, uint64_t number, InstanceList& out);
  bool take_cells(std::string_view text, uint64_t number, InstanceList& out);
  bool take_record(const Record& record, uint64_t number, InstanceList& out);
  bool are_strokes_blanks(std::string_view cells, uint64_t number) const;
  void take_row(std::string_view cells, uint64_t number, InstanceList& out);
  void take_grid(const Record& record, Item item, uint64_t number, InstanceList& out);
  void add_puzzle(std::string_view cells, uint64_t number, InstanceList& out) const;

  Notation notation_;
  std::string mark_;
  Item last_ = Item::nothing;
  uint64_t last_grid_line_ = 0;
  Fields fields_;
  LineForm form_;
  CopyBareLines* copy_bare_lines_ = bare_line_copier_for(chosen_simd_target());
  bool is_last_noted_ = true;  // By solutions_.
  std::string canonical_;
  GridBuilder grid_{notation_};
  Titles titles_{notation_};
  SolutionsBelow solutions_{notation_.row_cells()};
  int progress_lines_left_ = 0;
};

}  // namespace puzzlebench::sudoku

// Reads the lines of a file whose notation is known. Each is a puzzle, a row of a grid, a gap or a
// title, and anything else is a fault. Lines are judged by their form, so a file may mix the forms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/instance_parser.hpp"
#include "core/puzzles/sudoku/text/grid_builder.hpp"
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

  // Most large corpora have lines that need no splitting into fields. False for a
  // line of another kind, which is for take_line().
  bool take_usual_line(std::string_view line, uint64_t number, InstanceList& out);

  // Takes any line but a comment.
  void take_line(std::string_view line, uint64_t number, InstanceList& out);

  Lines take_plain_lines(std::string_view text, uint64_t number, size_t most, InstanceList& out);
  bool may_add_to_last() const { return solutions_.awaits_solution(); }
  void finish();

 private:
  enum class Item { nothing, puzzle, solved_puzzle, rows };

  bool take_usual_row(std::string_view line, uint64_t number, InstanceList& out);
  bool is_among_one_line_puzzles() const;
  bool is_plain(std::string_view line) const;
  bool take_saved_progress(std::string_view line);
  bool take_boxed_line(std::string_view line, uint64_t number, InstanceList& out);
  bool take_cells(std::string_view text, uint64_t number, InstanceList& out);
  bool are_strokes_blanks(std::string_view cells, uint64_t number) const;
  void take_row(std::string_view cells, uint64_t number, InstanceList& out);
  void take_grid(const Record& record, Item item, uint64_t number, InstanceList& out);
  char* add_puzzle(std::string_view cells, uint64_t number, InstanceList& out) const;

  Notation notation_;
  std::string mark_;
  Item last_ = Item::nothing;
  Fields fields_;
  GridBuilder grid_{notation_};
  Titles titles_{notation_};
  SolutionsBelow solutions_{notation_.row_cells()};
  int progress_lines_left_ = 0;
};

}  // namespace puzzlebench::sudoku

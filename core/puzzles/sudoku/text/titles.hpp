#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/puzzles/sudoku/text/notation.hpp"

namespace puzzlebench::sudoku {

// What spreadsheets and data frames leave where a value was lost. Throws LineError for those.
void refuse_sheet_error(std::string_view line, uint64_t number);

// Whether the line's first field is lost.
bool starts_with_missing_value(const Fields& fields);

// Passes over titles, statistics and labels, unless one stands where a puzzle has been lost.
class Titles {
 public:
  explicit Titles(const Notation& notation) : notation_(notation) {}

  // Takes a line that is no puzzle, row or rule. Throws LineError unless it can be passed over.
  void take(const Fields& fields, uint64_t number, bool is_within_grid);

  void take_solution_title() { announce_solution_ = true; }

  // A grid has come. `record` is its line, or empty if it had rows.
  void note_grid(std::string_view record);

  bool is_pending() const { return pending_ > 0; }  // A title has come since the last grid.
  bool announce_solution() const { return announce_solution_; }

  // Throws LineError if a title still waits for its puzzle.
  void finish() const;

 private:
  bool resembles_record(const Fields& fields) const;
  void check_boxes(const Fields& label, uint64_t number) const;

  const Notation& notation_;
  bool has_grids_ = false;
  bool has_numbers_below_ = false;
  int pending_ = 0;
  bool announce_solution_ = false;
  std::string record_;
  std::set<std::string> top_wordings_;
  int labels_in_a_row_ = 0;
  std::optional<uint64_t> last_number_;  // That stood alone on its line.
  std::string heading_;                  // The first title that needs a puzzle below it.
  uint64_t heading_line_ = 0;            // Its line, or 0 if there is none.
};

}  // namespace puzzlebench::sudoku

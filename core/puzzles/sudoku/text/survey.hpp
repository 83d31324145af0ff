// Finds the notation of a file from its first lines, which the caller keeps back meanwhile.
//
// The size is shown by N*N cells on a line, or by N lines of N cells. Sixteen cells may be either,
// and so may 36: they are a row if one of their symbols is too high for the smaller grid, and a
// puzzle once there are more such lines than the larger grid has rows.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzles/sudoku/text/notation.hpp"

namespace puzzlebench::sudoku {

class Survey {
 public:
  explicit Survey(const StatedNotation& stated);

  // Takes any line but a comment. Throws LineError.
  void take_line(std::string_view line, uint64_t number);

  // Whether more lines could change nothing.
  bool is_conclusive() const;

  // Whether the lines so far are whole puzzles in the likeliest notation, or a fault in any.
  bool is_enough() const;

  // The likeliest notation. If there is none, the one that best explains the fault. Throws
  // LineError if two are as likely.
  Notation conclude();

 private:
  // The lines that have one number of cells.
  struct Tally {
    uint64_t first_line = 0;
    std::vector<std::string> lines;  // Their cells.
    std::string header;              // The first line, if it may as well number the columns.
    bool is_separated = false;
    bool may_be_puzzles = true;   // Each line could be a whole grid.
    bool gaps_part_bands = true;  // Of the larger grid.
    bool is_after_gap = false;

    size_t rows() const;
  };

  bool take_column_header();
  bool take_cells(std::string_view text, uint64_t number);
  bool take_whole_grid(std::string_view cells, bool is_separated);
  bool take_short_line(const std::string& cells, bool is_separated, uint64_t number);
  void judge(Tally& tally, bool has_ended);
  void settle_by_header(const Tally& tally);
  void settle_size(int grid_side, const Tally* tally = nullptr);
  bool allows(size_t grid_side) const;
  int guess_side() const;

  StatedNotation stated_;
  Notation notation_;
  Fields fields_;
  std::map<size_t, Tally> tallies_;           // By the number of cells in a line.
  std::optional<AlphabetEvidence> evidence_;  // Once the size is known.
  size_t columns_ = 0;                        // In a header just above.
  std::string size_header_;                   // The small numbers above the first cells.
  size_t damaged_cells_ = 0;                  // On the first line that is nothing known.
};

}  // namespace puzzlebench::sudoku

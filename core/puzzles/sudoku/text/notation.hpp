#pragma once

#include <optional>
#include <string>

#include "core/puzzles/sudoku/text/alphabet.hpp"

namespace puzzlebench::sudoku {

// What the user says of a file.
struct StatedNotation {
  std::optional<Shape> shape;
  std::optional<Alphabet::Kind> alphabet;
};

// How one file writes its grids. It is settled once, from the first of them.
struct Notation {
  Shape shape;
  Alphabet alphabet;
  bool is_shape_stated = false;  // By the user.
  bool lines_name_boxes = false;
  char stroke_blank = '\0';   // A blank that rules are drawn with too, such as '-'.
  std::string column_header;  // Such as "0,1,2,3,4,5,6,7,8".
  bool has_row_labels = false;

  size_t row_cells() const { return shape.side(); }
  size_t grid_cells() const { return shape.cell_count(); }
};

}  // namespace puzzlebench::sudoku

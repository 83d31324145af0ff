#include "strategies/sudoku/lanes/sizes/layout.hpp"

#include <utility>

namespace puzzlebench::sudoku::lanes::sizes {

Layout::Layout(Shape of_text, Packing packing) : shape_(upright(of_text)), packing_(packing) {
  const int n = shape_.side();
  const int parts = (n - 1) / packing.lanes + 1;
  lines_ = (parts * n * packing.lanes * packing.word_bytes - 1) / sizeof(CacheLine) + 1;
  for (int box = 0; box < n; ++box) {
    first_spots_.push_back(box / packing.lanes * n * packing.lanes + box % packing.lanes);
  }
  for (int cell = 0; cell < n * n; ++cell) {
    int row = shape_.row_of(cell), column = shape_.column_of(cell);
    if (shape_ != of_text) std::swap(row, column);
    const int place = row % shape_.box_height * shape_.box_width + column % shape_.box_width;
    spots_by_cell_.push_back(spot_of(shape_.box_at(row, column), place));
  }
}

}  // namespace puzzlebench::sudoku::lanes::sizes

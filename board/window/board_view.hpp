#pragma once

#include <QWidget>
#include <array>

#include "board/cell/sudoku_cell.hpp"
#include "core/puzzles/sudoku/game/game.hpp"

namespace puzzlebench::board {

// 81 cells in the largest square that fits, at whole pixels. The grid's lines are the gaps between
// them. It shows a game and changes none.
class BoardView : public QWidget {
 public:
  explicit BoardView(QWidget* parent);

  SudokuCell& cell(int index) const { return *cells_[index]; }

  // Without a selection, nothing is tinted and no cell is a tab stop.
  void display(const sudoku::Game& game, std::optional<int> selected);

  QSize sizeHint() const override { return {540, 540}; }
  QSize minimumSizeHint() const override { return {270, 270}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  std::array<SudokuCell*, sudoku::cell_count> cells_{};
  QRect frame_;
  bool solved_ = false;
};

// "row 1, column 5"
QString place_of(int cell);

}  // namespace puzzlebench::board

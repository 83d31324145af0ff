#include "board/window/board_view.hpp"

#include <QPainter>
#include <algorithm>

namespace puzzlebench::board {
namespace {

SudokuCell::Highlight highlight_of(const sudoku::Game& game, int cell, int selected) {
  if (cell == selected) return SudokuCell::Selected;
  const int digit = game.at(cell).digit;
  if (digit != 0 && digit == game.at(selected).digit) return SudokuCell::SameDigit;
  return sudoku::are_peers(cell, selected) ? SudokuCell::SameUnit : SudokuCell::Plain;
}

}  // namespace

BoardView::BoardView(QWidget* parent) : QWidget(parent) {
  setAccessibleName("Sudoku board");
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  for (int index = 0; index < sudoku::cell_count; ++index) {
    cells_[index] = new SudokuCell(this);
    cells_[index]->setAccessibleName(place_of(index));
  }
}

void BoardView::display(const sudoku::Game& game, std::optional<int> selected) {
  for (int index = 0; index < sudoku::cell_count; ++index) {
    SudokuCell& shown = cell(index);
    shown.setValue(game.at(index).digit);
    shown.setMarks(game.at(index).marks);
    shown.setGiven(game.is_given(index));
    shown.setConflict(game.clashes(index));
    shown.setHighlight(selected ? highlight_of(game, index, *selected) : SudokuCell::Plain);
    // The board is one tab stop, within which the arrows move.
    const Qt::FocusPolicy unselected = selected ? Qt::ClickFocus : Qt::NoFocus;
    shown.setFocusPolicy(index == selected ? Qt::StrongFocus : unselected);
  }
  if (solved_ != game.solved()) update();
  solved_ = game.solved();
}

void BoardView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  QColor ink = palette().color(QPalette::Text);
  ink.setAlphaF(0.7F);
  painter.fillRect(frame_, solved_ ? QColor(0x1f9d55) : ink);
  ink.setAlphaF(0.2F);
  for (int box = 0; box < sudoku::side; ++box) {
    const auto& members = sudoku::units[2 * sudoku::side + box];
    const QRect area = cell(members.front()).geometry() | cell(members.back()).geometry();
    painter.fillRect(area, palette().base());
    painter.fillRect(area, ink);
  }
}

void BoardView::resizeEvent(QResizeEvent* /*event*/) {
  const int room = std::min(width(), height());
  const int thin = 1 + room / 1200;
  const int thick = std::max(2, room / 180);
  const int lines = 4 * thick + 6 * thin;
  const int size = (room - lines) / sudoku::side;
  const int extent = size * sudoku::side + lines;
  frame_ = QRect((width() - extent) / 2, (height() - extent) / 2, extent, extent);
  const auto offset = [&](int line) {
    return thick + line * (size + thin) + line / 3 * (thick - thin);
  };
  for (int index = 0; index < sudoku::cell_count; ++index) {
    cell(index).setGeometry(frame_.x() + offset(sudoku::column_of(index)),
                            frame_.y() + offset(sudoku::row_of(index)), size, size);
  }
}

QString place_of(int cell) {
  return QString("row %1, column %2")
      .arg(sudoku::row_of(cell) + 1)
      .arg(sudoku::column_of(cell) + 1);
}

}  // namespace puzzlebench::board

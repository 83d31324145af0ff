#pragma once

#include <QDialog>
#include <QTimer>
#include <functional>
#include <thread>

#include "board/game/puzzle_file.hpp"
#include "core/puzzles/sudoku/model/grid.hpp"

class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace puzzlebench::board {

class BoardView;

// Gets one puzzle out of a file, which it reads on another thread. It shows itself only if there is
// a choice to make or reading takes a while, and deletes itself when done.
class Picker : public QDialog {
 public:
  using Chosen = std::function<void(const sudoku::Grid& givens, const QString& title)>;

  Picker(PuzzleFile file, Chosen chosen, QWidget* parent);

  void accept() override;

 private:
  void lay_out();

  // Puzzles count from 0.
  void go_to(uint64_t puzzle);
  void take_page(const Page& page);
  void list_page();
  void preview();
  uint64_t page_start() const { return page_.number * puzzles_per_page; }
  bool has_one_puzzle() const;

  PuzzleFile file_;
  Chosen chosen_;
  Page page_;
  uint64_t wanted_ = 0;

  QLabel* summary_ = nullptr;
  QListWidget* list_ = nullptr;
  BoardView* preview_ = nullptr;
  QSpinBox* number_ = nullptr;
  QPushButton *previous_ = nullptr, *next_ = nullptr, *play_ = nullptr;

  QTimer reveal_;
  std::jthread reader_;  // Last, so that it is stopped and joined before the file closes.
};

}  // namespace puzzlebench::board

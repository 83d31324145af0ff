// Plays in a real window, with key and mouse events that enter where the window system's do.
#pragma once

#include <QLabel>
#include <QTemporaryDir>
#include <QTest>

#include "board/cell/sudoku_cell.hpp"
#include "board/window/main_window.hpp"

namespace puzzlebench::board {

// The top left:  . . . | . 7 .      and its solution's:  4 5 8 | 2 7 9
//                . 1 . | . . 3                           7 1 2 | 5 6 3
//                9 6 . | . . 8                           9 6 3 | 1 4 8
inline constexpr auto sample =
    "....7.....1...3...96...852...7.....6...8...9.584..7.....5.....2.7..15......9.....";
inline constexpr auto sample_solution =
    "458279163712563489963148527197432856326851794584697231635784912279315648841926375";

// A temporary folder.
class Folder {
 public:
  std::filesystem::path path() const { return folder_.path().toStdString(); }
  std::string write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;

 private:
  QTemporaryDir folder_;
};

// The steps that wait throw std::runtime_error if they wait in vain.
class Player {
 public:
  explicit Player(const std::filesystem::path& saves);
  Player() : Player(std::filesystem::path()) {}

  MainWindow& window() { return window_; }
  SudokuCell& cell(int index) const;
  QString digits() const;
  QList<int> cells_with(bool (SudokuCell::*state)() const) const;
  int selected() const;
  QString label(const char* name) const;

  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  void click_cell(int index);
  void click_button(const QString& text);
  void type(int index, int digit);
  void paste(const QString& text);

  // Pastes a puzzle over a game that is not in progress.
  void start(const QString& puzzle);

  template <class Dialog>
  Dialog& await() const {
    Dialog* found = nullptr;
    wait_until([&] { return (found = dynamic_cast<Dialog*>(open_dialog())) != nullptr; });
    return *found;
  }

  // Clicks a button of the next message box, and returns the box's text, which must be plain.
  QString answer(const QString& button) const;

  static void wait_until(const std::function<bool()>& done);
  static void click(QWidget& widget);
  static void click_button(const QWidget& parent, const QString& text);

 private:
  static QWidget* open_dialog();
  void activate();

  Folder own_saves_;
  MainWindow window_;
};

}  // namespace puzzlebench::board

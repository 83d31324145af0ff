// The game's window. main_window_layout.cpp builds it, and main_window.cpp plays.
#pragma once

#include <QMainWindow>
#include <QTimer>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "board/game/save_slot.hpp"

class QLabel;
class QLayout;

namespace puzzlebench::sudoku {
struct Level;
}

namespace puzzlebench::board {

class BoardView;
class PuzzleFile;

class MainWindow : public QMainWindow {
 public:
  // Resumes a game that is saved in the folder, or else starts an easy one.
  explicit MainWindow(const std::filesystem::path& save_folder);

  void open_file(const std::string& path);

 protected:
  void closeEvent(QCloseEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Tone { plain, warning, success };

  static void make_banner(QLabel* label, Tone tone);
  void add_menus();
  void lay_out();
  QLayout* make_pad();
  QLayout* make_side_panel();
  int panel_width() const;
  void show_title();
  void connect_cells();

  void new_puzzle(const sudoku::Level& level);
  void choose_file();
  void paste();
  void pick_from(const std::function<PuzzleFile()>& open);
  void offer(const sudoku::Grid& givens, const QString& title);
  void begin(SavedGame saved);

  bool take_key(const QKeyEvent& event);
  void enter(int digit);
  void explain_veto(int cell, int digit);
  void select(int cell);
  void retrace(std::optional<int> changed_cell);
  std::optional<sudoku::Grid> ask_solver();
  void hint();
  void solve();

  // Shows the game as it now is, and has it saved soon.
  void refresh();
  void say(const QString& text, Tone tone);
  bool save();

  sudoku::Game& game() { return state_.game; }

  SaveSlot slot_;
  SavedGame state_;
  QTimer save_timer_;
  bool may_close_unsaved_ = false;

  BoardView* board_ = nullptr;
  QLabel *title_ = nullptr, *solutions_ = nullptr, *status_ = nullptr;
  QLabel *unread_notice_ = nullptr, *unsaved_notice_ = nullptr;
  QAction *undo_ = nullptr, *redo_ = nullptr, *pencil_ = nullptr;
  QAction *hint_ = nullptr, *solve_ = nullptr;
  QMenu* levels_ = nullptr;
};

}  // namespace puzzlebench::board

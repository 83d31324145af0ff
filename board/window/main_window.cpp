#include "board/window/main_window.hpp"

#include <QAccessible>
#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QRandomGenerator>

#include "board/game/solver.hpp"
#include "board/window/board_view.hpp"
#include "board/window/picker.hpp"
#include "board/window/plain_text.hpp"
#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/game/advice.hpp"
#include "core/puzzles/sudoku/game/levels.hpp"

namespace puzzlebench::board {
namespace {

// A burst of keys is one write, and a crash loses no more than this.
constexpr int save_delay_ms = 300;

sudoku::Grid random_puzzle(const sudoku::Level& level) {
  return sudoku::generate_puzzle(level, QRandomGenerator::global()->generate64());
}

SavedGame fresh_game(const sudoku::Grid& givens, const QString& title) {
  const size_t first_blank = sudoku::text_of(givens).find(sudoku::blank);
  return {sudoku::Game(givens), title,
          first_blank == std::string_view::npos ? 0 : static_cast<int>(first_blank)};
}

QString solver_failure(const std::exception& error) {
  return "The solver failed: " + displayed(error.what());
}

QString describe_solutions(const sudoku::Grid& givens) {
  constexpr std::array by_count{"This puzzle has no solution.", "One solution",
                                "This puzzle has several solutions."};
  try {
    return by_count.at(find_solutions(givens).count);
  } catch (const std::exception& error) {
    return solver_failure(error);
  }
}

// Arrows wrap round at the edges.
std::optional<int> neighbour(int cell, int key) {
  using sudoku::side;
  const int right = (key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0);
  const int down = (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
  if (right == 0 && down == 0) return std::nullopt;
  return (sudoku::row_of(cell) + down + side) % side * side +
         (sudoku::column_of(cell) + right + side) % side;
}

}  // namespace

MainWindow::MainWindow(const std::filesystem::path& save_folder)
    : slot_(save_folder),
      state_(fresh_game(random_puzzle(sudoku::levels[0]), displayed(sudoku::levels[0].name))) {
  save_timer_.setSingleShot(true);
  save_timer_.callOnTimeout(this, &MainWindow::save);
  add_menus();
  lay_out();
  connect_cells();

  const Resumed resumed = slot_.resume();
  QStringList notices;
  for (const std::string& fault : resumed.passed_over) {
    notices << "A saved game could not be opened, and is left as it is. " + displayed(fault);
  }
  unread_notice_->setText(notices.join('\n'));
  unread_notice_->setVisible(!notices.isEmpty());
  begin(resumed.saved.value_or(state_));
}

void MainWindow::open_file(const std::string& path) {
  pick_from([&] { return PuzzleFile::open(path); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (may_close_unsaved_ || save() || !game().in_progress()) return;
  event->ignore();
  ask_before(this, unsaved_notice_->text(), "Close Anyway", [this] {
    may_close_unsaved_ = true;
    close();
  });
}

// Only the cells are watched.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::KeyPress) return take_key(*static_cast<QKeyEvent*>(event));
  if (event->type() == QEvent::FocusIn) {
    for (int cell = 0; cell < sudoku::cell_count; ++cell) {
      if (watched == &board_->cell(cell) && cell != state_.selected) select(cell);
    }
  }
  return false;
}

void MainWindow::connect_cells() {
  for (int index = 0; index < sudoku::cell_count; ++index) {
    SudokuCell& cell = board_->cell(index);
    cell.installEventFilter(this);
    cell.setVetoHook(
        [this, index](int digit) { return !game().vetoing_givens(index, digit).empty(); });
    connect(&cell, &SudokuCell::vetoed, this,
            [this, index](int digit) { explain_veto(index, digit); });
    connect(&cell, &SudokuCell::entered, this, [this, index](int digit) {
      game().enter(index, digit);
      refresh();
    });
  }
}

void MainWindow::new_puzzle(const sudoku::Level& level) {
  offer(random_puzzle(level), displayed(level.name));
}

void MainWindow::choose_file() {
  auto* dialog = new QFileDialog(this, "Open a Puzzle");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this,
          [this](const QString& path) { open_file(QFile::encodeName(path).toStdString()); });
  dialog->open();
}

void MainWindow::paste() {
  const std::string text = QGuiApplication::clipboard()->text().toStdString();
  pick_from([&] { return PuzzleFile::of_text(text, "Clipboard"); });
}

void MainWindow::pick_from(const std::function<PuzzleFile()>& open) {
  try {
    new Picker(open(), std::bind_front(&MainWindow::offer, this), this);
  } catch (const InputError& error) {
    show_message(this, displayed(error.what()));
  }
}

void MainWindow::offer(const sudoku::Grid& givens, const QString& title) {
  const auto replace = [this, fresh = fresh_game(givens, title)] { begin(fresh); };
  if (!game().in_progress()) return replace();
  ask_before(this, "Give up the game in progress, and start the new puzzle?", "Start", replace);
}

void MainWindow::begin(SavedGame saved) {
  state_ = std::move(saved);
  show_title();
  solutions_->setText(describe_solutions(game().givens()));
  pencil_->setChecked(state_.pencil);
  select(state_.selected);
}

// Digits that are not pencilled are left to the cell.
bool MainWindow::take_key(const QKeyEvent& event) {
  if (const std::optional<int> cell = neighbour(state_.selected, event.key())) {
    select(*cell);
    return true;
  }
  const std::optional<int> digit = SudokuCell::valueOfKey(event);
  if (!digit || !state_.pencil) return false;
  enter(*digit);
  return true;
}

void MainWindow::enter(int digit) {
  const int cell = state_.selected;
  if (!state_.pencil || digit == 0 || game().is_given(cell)) {
    board_->cell(cell).enter(digit);
  } else if (game().toggle_mark(cell, digit)) {
    refresh();
  } else {
    say("Clear the cell before you pencil in it.", Tone::warning);
  }
}

void MainWindow::explain_veto(int cell, int digit) {
  QStringList places;
  for (const int given : game().vetoing_givens(cell, digit)) {
    board_->cell(given).flash();
    places << place_of(given);
  }
  say(game().is_given(cell)
          ? "A given cannot be changed."
          : QString("%1 is already given in %2.").arg(digit).arg(places.join(" and ")),
      Tone::warning);
}

void MainWindow::select(int cell) {
  state_.selected = cell;
  refresh();
  board_->cell(cell).setFocus();
}

void MainWindow::retrace(std::optional<int> changed_cell) {
  if (changed_cell) select(*changed_cell);
}

// Says why if there is no solution to return.
std::optional<sudoku::Grid> MainWindow::ask_solver() {
  try {
    const std::optional<sudoku::Grid> solution = sudoku::nearest_solution(
        game(), [](const sudoku::Grid& grid) { return find_solutions(grid).first; });
    if (!solution) say("This puzzle has no solution.", Tone::warning);
    return solution;
  } catch (const std::exception& error) {
    say(solver_failure(error), Tone::warning);
    return std::nullopt;
  }
}

void MainWindow::hint() {
  const std::optional<sudoku::Grid> solution = ask_solver();
  if (!solution) return;
  const std::optional<int> cell = sudoku::cell_to_hint(game(), *solution, state_.selected);
  if (!cell) return;
  const int mistake = game().at(*cell).digit;
  const int digit = sudoku::digit_shown_by((*solution)[*cell]);
  game().enter(*cell, digit);
  select(*cell);
  if (game().solved()) return;
  const QString instead = mistake == 0 ? "" : QString(", not %1").arg(mistake);
  say(QString("Hint: %1 takes %2%3.").arg(place_of(*cell)).arg(digit).arg(instead), Tone::plain);
}

void MainWindow::solve() {
  if (const std::optional<sudoku::Grid> solution = ask_solver()) {
    game().fill(*solution);
    refresh();
  }
}

void MainWindow::refresh() {
  board_->display(game(), state_.selected);
  undo_->setEnabled(game().moves_in_force() > 0);
  redo_->setEnabled(game().moves_undone() > 0);
  if (!save_timer_.isActive()) save_timer_.start(save_delay_ms);

  int clashing = 0;
  for (int cell = 0; cell < sudoku::cell_count; ++cell) clashing += game().clashes(cell) ? 1 : 0;
  const int empty = game().empty_cells();
  if (game().solved()) {
    say("Solved! Every row, column and box is complete.", Tone::success);
  } else if (clashing > 0) {
    say(QString("%1 cells clash.").arg(clashing), Tone::warning);
  } else {
    say(empty == 1 ? "1 cell to go." : QString("%1 cells to go.").arg(empty), Tone::plain);
  }
}

void MainWindow::say(const QString& text, Tone tone) {
  if (text == status_->text()) return;
  status_->setText(text);
  make_banner(status_, tone);
  QAccessibleEvent alert(status_, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

bool MainWindow::save() {
  save_timer_.stop();
  try {
    slot_.save(state_);
    unsaved_notice_->hide();
    return true;
  } catch (const std::runtime_error& error) {
    unsaved_notice_->setText("This game cannot be saved. " + displayed(error.what()));
    unsaved_notice_->show();
    return false;
  }
}

}  // namespace puzzlebench::board

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMenuBar>
#include <QToolButton>

#include "board/window/board_view.hpp"
#include "board/window/main_window.hpp"
#include "board/window/plain_text.hpp"
#include "board/window/theme.hpp"
#include "core/puzzles/sudoku/game/levels.hpp"

namespace puzzlebench::board {
namespace {

constexpr auto how_to_play =
    "Fill the grid so that each row, column and box holds 1 to 9.\n\n"
    "Choose a cell with the arrows or a click, and type a digit or click the pad. Delete clears "
    "it. P switches pencil marks on and off.\n\n"
    "A digit that clashes with a given is refused. Digits of your own that clash stay marked until "
    "you change one of them.";

template <class Handler>
QAction* add_command(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                     Handler handler) {
  QAction* action = menu->addAction(text);
  action->setShortcuts(keys);
  QObject::connect(action, &QAction::triggered, menu, handler);
  return action;
}

void enlarge(QWidget* widget, double factor) {
  QFont font = widget->font();
  font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
  widget->setFont(font);
}

// A click leaves the keyboard with the board.
QToolButton* panel_button(const QString& text, int height) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setAccessibleName(text);
  button->setFocusPolicy(Qt::TabFocus);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setMinimumHeight(height);
  return button;
}

// A style's own sunken look is too faint for a mode that changes what the digits do.
void tint_while_checked(QToolButton* button) {
  QObject::connect(button, &QToolButton::toggled, button, [button](bool checked) {
    QPalette tinted;
    tinted.setColor(QPalette::Button, tinted.color(QPalette::Highlight));
    tinted.setColor(QPalette::ButtonText, tinted.color(QPalette::HighlightedText));
    button->setPalette(checked ? tinted : QPalette());
  });
}

}  // namespace

// The tints are translucent, to suit any theme. A style sheet would not follow a change of theme.
void MainWindow::make_banner(QLabel* label, Tone tone) {
  constexpr std::array<QRgb, 3> tint_by_tone{0x24808896, 0x48f59e0b, 0x521f9d55};
  QPalette tinted;
  tinted.setColor(QPalette::Window, QColor::fromRgba(tint_by_tone[static_cast<size_t>(tone)]));
  label->setPalette(tinted);
  label->setAutoFillBackground(true);
  label->setMargin(10);
  QFont font;
  font.setBold(tone == Tone::success);
  label->setFont(font);
}

void MainWindow::add_menus() {
  using Keys = QKeySequence;
  QMenu* menu = menuBar()->addMenu("&Game");
  levels_ = menu->addMenu("&New Puzzle");
  int number = 0;
  for (const sudoku::Level& level : sudoku::levels) {
    add_command(levels_, displayed(level.name), {Keys(QString("Ctrl+%1").arg(++number))},
                [this, &level] { new_puzzle(level); });
  }
  add_command(menu, "&Open…", {Keys::Open}, [this] { choose_file(); });
  menu->addSeparator();
  hint_ = add_command(menu, "&Hint", {Keys("H")}, [this] { hint(); });
  solve_ = add_command(menu, "&Solve", {Keys("Ctrl+Return")}, [this] { solve(); });
  add_command(menu, "&Restart", {Keys("Ctrl+R")}, [this] {
    game().restart();
    refresh();
  });
  menu->addSeparator();
  add_command(menu, "&Quit", {Keys("Ctrl+Q")}, [this] { close(); });

  menu = menuBar()->addMenu("&Edit");
  undo_ = add_command(menu, "&Undo", {Keys("Ctrl+Z")}, [this] { retrace(game().undo()); });
  redo_ = add_command(menu, "&Redo", {Keys("Ctrl+Shift+Z"), Keys("Ctrl+Y")},
                      [this] { retrace(game().redo()); });
  menu->addSeparator();
  add_command(menu, "&Copy Puzzle", {Keys::Copy}, [this] {
    QGuiApplication::clipboard()->setText(displayed(sudoku::text_of(game().givens())));
  });
  add_command(menu, "&Paste Puzzle", {Keys::Paste}, [this] { paste(); });
  menu->addSeparator();
  pencil_ = add_command(menu, "Pencil &Marks", {Keys("P")}, [this](bool on) {
    state_.pencil = on;
    refresh();
  });
  pencil_->setCheckable(true);
  pencil_->setIconText("Pencil");

  offer_themes(*menuBar()->addMenu("&View"));
  add_command(menuBar()->addMenu("&Help"), "&How to Play", {Keys("F1")},
              [this] { show_message(this, how_to_play); });
}

void MainWindow::lay_out() {
  setWindowTitle("Sudoku");
  setCentralWidget(new QWidget(this));
  board_ = new BoardView(this);
  status_ = plain_label("status", this);
  unread_notice_ = plain_label("unread", this);
  unsaved_notice_ = plain_label("unsaved", this);

  auto* page = new QVBoxLayout(centralWidget());
  page->setContentsMargins(16, 12, 16, 16);
  page->setSpacing(12);
  for (QLabel* notice : {unread_notice_, unsaved_notice_}) {
    make_banner(notice, Tone::warning);
    page->addWidget(notice);
    notice->hide();
  }
  auto* middle = new QHBoxLayout;
  middle->setSpacing(18);
  middle->addWidget(board_, 1);
  middle->addLayout(make_side_panel());
  page->addLayout(middle, 1);
  page->addWidget(status_);
  resize(800, 640);
}

QLayout* MainWindow::make_pad() {
  auto* pad = new QGridLayout;
  for (int digit = 1; digit <= sudoku::side; ++digit) {
    QToolButton* button = panel_button(QString::number(digit), 58);
    enlarge(button, 2);
    connect(button, &QToolButton::clicked, this, [this, digit] { enter(digit); });
    pad->addWidget(button, (digit - 1) / 3, (digit - 1) % 3);
  }
  return pad;
}

QLayout* MainWindow::make_side_panel() {
  constexpr int button_height = 36;
  title_ = plain_label("title", this);
  enlarge(title_, 1.4);
  solutions_ = plain_label("solutions", this);

  const auto button_for = [](QAction* action) {
    QToolButton* button = panel_button(action->iconText(), button_height);
    button->setDefaultAction(action);
    return button;
  };
  QLayout* pad = make_pad();
  QToolButton* pencil = button_for(pencil_);
  tint_while_checked(pencil);
  QToolButton* erase = panel_button("Erase", button_height);
  connect(erase, &QToolButton::clicked, this, [this] { enter(0); });
  QToolButton* another = panel_button("New Puzzle", button_height);
  another->setMenu(levels_);
  another->setPopupMode(QToolButton::InstantPopup);

  auto* commands = new QGridLayout;
  commands->addWidget(pencil, 0, 0);
  commands->addWidget(erase, 0, 1);
  commands->addWidget(button_for(undo_), 1, 0);
  commands->addWidget(button_for(redo_), 1, 1);
  commands->addWidget(button_for(hint_), 2, 0);
  commands->addWidget(button_for(solve_), 2, 1);

  auto* panel = new QVBoxLayout;
  panel->setSpacing(6);
  panel->addStrut(panel_width());
  panel->addWidget(title_);
  panel->addWidget(solutions_);
  panel->addStretch(1);
  panel->addLayout(pad);
  panel->addSpacing(10);
  panel->addLayout(commands);
  panel->addStretch(1);
  panel->addWidget(another);
  return panel;
}

int MainWindow::panel_width() const { return std::max(204, 26 * fontMetrics().averageCharWidth()); }

void MainWindow::show_title() {
  QStringList lines = state_.title.split('\n');
  for (QString& line : lines)
    line = title_->fontMetrics().elidedText(line, Qt::ElideMiddle, panel_width());
  title_->setText(lines.join('\n'));
}

}  // namespace puzzlebench::board

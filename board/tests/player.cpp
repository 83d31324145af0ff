#include "board/tests/player.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QMessageBox>

#include "core/base/files.hpp"

namespace puzzlebench::board {

std::string Folder::write(const std::string& name, std::string_view content) const {
  write_file(path() / name, content);
  return path() / name;
}

std::string Folder::read(const std::string& name) const {
  return read_file(path() / name, 1 << 20);
}

Player::Player(const std::filesystem::path& saves)
    : window_(saves.empty() ? own_saves_.path() : saves) {
  window_.show();
  activate();
}

SudokuCell& Player::cell(int index) const {
  return *window_.centralWidget()->findChildren<SudokuCell*>().at(index);
}

QString Player::digits() const {
  QString text;
  for (int index = 0; index < sudoku::cell_count; ++index) {
    text += sudoku::character_of(cell(index).value());
  }
  return text;
}

QList<int> Player::cells_with(bool (SudokuCell::*state)() const) const {
  QList<int> cells;
  for (int index = 0; index < sudoku::cell_count; ++index) {
    if ((cell(index).*state)()) cells << index;
  }
  return cells;
}

int Player::selected() const {
  for (int index = 0; index < sudoku::cell_count; ++index) {
    if (cell(index).highlight() == SudokuCell::Selected) return index;
  }
  return -1;
}

QString Player::label(const char* name) const {
  const auto* found = window_.findChild<QLabel*>(name);
  if (found->textFormat() != Qt::PlainText) throw std::runtime_error("the label is not plain");
  return found->isVisible() ? found->text() : "";
}

void Player::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  activate();
  QTest::keyClick(window_.windowHandle(), key, modifiers);
}

void Player::click_cell(int index) {
  activate();
  click(cell(index));
}

void Player::click_button(const QString& text) { click_button(window_, text); }

void Player::type(int index, int digit) {
  click_cell(index);
  press(static_cast<Qt::Key>(Qt::Key_0 + digit));
}

void Player::paste(const QString& text) {
  QApplication::clipboard()->setText(text);
  press(Qt::Key_V, Qt::ControlModifier);
}

void Player::start(const QString& puzzle) {
  paste(puzzle);
  wait_until([&] { return digits() == puzzle; });
}

QString Player::answer(const QString& button) const {
  auto& box = await<QMessageBox>();
  if (box.textFormat() != Qt::PlainText) throw std::runtime_error("the message is not plain");
  QString text = box.text();
  click_button(box, button);
  QApplication::processEvents();
  return text;
}

void Player::wait_until(const std::function<bool()>& done) {
  if (!QTest::qWaitFor(done, 60'000)) throw std::runtime_error("waited in vain");
}

void Player::click(QWidget& widget) {
  QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {},
                    widget.mapTo(widget.window(), widget.rect().center()));
}

void Player::click_button(const QWidget& parent, const QString& text) {
  for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
    if (button->text().remove('&') == text) return click(*button);
  }
  throw std::runtime_error("there is no button " + text.toStdString());
}

QWidget* Player::open_dialog() { return QApplication::activeModalWidget(); }

// Offscreen, no window manager does this when a dialog closes.
void Player::activate() {
  window_.activateWindow();
  wait_until([this] { return QApplication::activeWindow() == &window_; });
}

}  // namespace puzzlebench::board

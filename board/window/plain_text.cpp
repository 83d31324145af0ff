#include "board/window/plain_text.hpp"

#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

#include "core/base/input_error.hpp"

namespace puzzlebench::board {
namespace {

QMessageBox* plain_box(QWidget* parent, const QString& text, QMessageBox::StandardButton button) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Sudoku", {}, button, parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  box->setDefaultButton(button);
  return box;
}

}  // namespace

QString displayed(std::string_view text) { return QString::fromStdString(printable(text)); }

QLabel* plain_label(const char* name, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  label->setWordWrap(true);
  return label;
}

void show_message(QWidget* parent, const QString& text) {
  plain_box(parent, text, QMessageBox::Ok)->open();
}

void ask_before(QWidget* parent, const QString& question, const QString& verb,
                const std::function<void()>& proceed) {
  QMessageBox* box = plain_box(parent, question, QMessageBox::Cancel);
  QPushButton* button = box->addButton(verb, QMessageBox::AcceptRole);
  QObject::connect(button, &QPushButton::clicked, parent, proceed, Qt::QueuedConnection);
  box->open();
}

}  // namespace puzzlebench::board

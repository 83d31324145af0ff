// Qt takes a text that looks like HTML for HTML. File names and files' content reach our labels and
// message boxes, so all of them are made here.
#pragma once

#include <QString>
#include <functional>
#include <string_view>

class QLabel;
class QWidget;

namespace puzzlebench::board {

// With control characters and invalid UTF-8 escaped.
QString displayed(std::string_view text);

// It wraps, and never widens its window. `name` is its object name.
QLabel* plain_label(const char* name, QWidget* parent);

// Both return at once, and leave a modal box open.
void show_message(QWidget* parent, const QString& text);
void ask_before(QWidget* parent, const QString& question, const QString& verb,
                const std::function<void()>& proceed);

}  // namespace puzzlebench::board

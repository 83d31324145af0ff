#include "board/window/theme.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QSettings>

namespace puzzlebench::board {
namespace {

struct Shades {
  QColor window, base, button, text, faint_text;
};

QPalette palette_of(const Shades& shades) {
  QPalette palette(shades.button, shades.window);
  palette.setColor(QPalette::Base, shades.base);
  palette.setColor(QPalette::AlternateBase, shades.window);
  palette.setColor(QPalette::Highlight, 0x2563d0);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, shades.text);
    palette.setColor(QPalette::Disabled, role, shades.faint_text);
  }
  palette.setColor(QPalette::Disabled, QPalette::Light, shades.window);  // No etched text.
  return palette;
}

}  // namespace

void offer_themes(QMenu& menu) {
  auto* group = new QActionGroup(&menu);
  const QString chosen = QSettings().value("theme").toString();
  const auto offer = [&](const QString& text, const QString& name, const QPalette& palette) {
    QAction* action = group->addAction(menu.addAction(text));
    action->setObjectName(name);
    action->setCheckable(true);
    action->setChecked(name == chosen || name == "system");
    if (name == chosen) QApplication::setPalette(palette);
    QObject::connect(action, &QAction::triggered, action, [name, palette] {
      QApplication::setPalette(palette);
      QSettings().setValue("theme", name);
    });
  };
  offer("&System Colours", "system", QPalette());  // A palette with nothing set inherits it all.
  offer("&Light", "light", palette_of({0xf2f4f7, 0xffffff, 0xfbfcfd, 0x1b2230, 0x9aa1ad}));
  offer("&Dark", "dark", palette_of({0x181b21, 0x22262e, 0x30353f, 0xe6e9ef, 0x737b89}));
}

}  // namespace puzzlebench::board

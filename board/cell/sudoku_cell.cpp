#include "board/cell/sudoku_cell.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <array>

namespace puzzlebench {
namespace {

constexpr int last_digit = 9;
constexpr int all_marks = (1 << last_digit) - 1;
constexpr int flash_ms = 1000;
constexpr QRgb flash_rgb = 0xf59e0b;

bool has_mark(int marks, int digit) { return (marks >> (digit - 1) & 1) != 0; }

QColor blend(const QColor& from, const QColor& to, float share) {
  const auto mix = [share](float a, float b) { return a + (b - a) * share; };
  return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                          mix(from.blueF(), to.blueF()));
}

// Centres the figure itself rather than its line of text, which has room for descenders.
void draw_digit(QPainter& painter, int digit, const QRectF& area, double size, bool bold) {
  QFont font = painter.font();
  font.setPixelSize(std::max(1, qRound(size)));
  font.setBold(bold);
  painter.setFont(font);
  const QString text = QString::number(digit);
  const QFontMetricsF metrics(font);
  const QPointF to_baseline(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2);
  painter.drawText((area.center() + to_baseline).toPoint(), text);
}

void draw_ring(QPainter& painter, const QRectF& area, const QColor& color, int width) {
  const double inset = width / 2.0;
  painter.setPen(QPen(color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(area.adjusted(inset, inset, -inset, -inset));
}

// A folded corner, for those who cannot tell the background's colour.
void draw_corner(QPainter& painter, const QRectF& area, const QColor& color, double leg) {
  const QPointF corner = area.topRight();
  const std::array points{corner, corner - QPointF(leg, 0), corner + QPointF(0, leg)};
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(points.data(), points.size());
}

}  // namespace

SudokuCell::SudokuCell(QWidget* parent) : QFrame(parent) {
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName(tr("Sudoku cell"));
  setAccessibleDescription(description());
  flash_.setSingleShot(true);
  connect(&flash_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

std::optional<int> SudokuCell::valueOfKey(const QKeyEvent& event) {
  // Shift stays allowed, as some keyboards need it for digits.
  if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
    return std::nullopt;
  }
  if (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace) return 0;
  if (event.key() >= Qt::Key_0 && event.key() <= Qt::Key_9) return event.key() - Qt::Key_0;
  return std::nullopt;
}

QColor SudokuCell::backgroundColor() const {
  return background_color_.isValid() ? background_color_ : palette().color(QPalette::Base);
}
QColor SudokuCell::givenColor() const { return themed(given_color_, 0x1b2230, 0xeef1f6); }
QColor SudokuCell::entryColor() const { return themed(entry_color_, 0x1a56c4, 0x9cc4ff); }
QColor SudokuCell::conflictColor() const { return themed(conflict_color_, 0xffd0cc, 0x6e2630); }
QColor SudokuCell::highlightColor() const { return themed(highlight_color_, 0x2f74e8, 0x5b9bff); }

template <class Value>
void SudokuCell::set_state(Value& member, Value value, void (SudokuCell::*changed)(Value)) {
  if (member == value) return;
  member = value;
  if (const QString text = description(); text != accessibleDescription()) {
    setAccessibleDescription(text);
  }
  update();
  Q_EMIT(this->*changed)(value);
}

void SudokuCell::setValue(int value) {
  if (value < 0 || value > last_digit || value == value_) return;
  if (veto_hook_ && veto_hook_(value)) {
    Q_EMIT vetoed(value);
  } else {
    set_state(value_, value, &SudokuCell::valueChanged);
  }
}

void SudokuCell::setGiven(bool given) { set_state(given_, given, &SudokuCell::givenChanged); }

void SudokuCell::setConflict(bool conflict) {
  set_state(conflict_, conflict, &SudokuCell::conflictChanged);
}

void SudokuCell::setMarks(int marks) {
  set_state(marks_, marks & all_marks, &SudokuCell::marksChanged);
}

void SudokuCell::setHighlight(Highlight highlight) {
  set_state(highlight_, highlight, &SudokuCell::highlightChanged);
}

void SudokuCell::enter(int value) {
  if (given_ && value != value_) {
    Q_EMIT vetoed(value);
    return;
  }
  setValue(value);
  if (value_ == value) Q_EMIT entered(value);
}

void SudokuCell::flash() {
  flash_.start(flash_ms);
  update();
}

void SudokuCell::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) Q_EMIT colorsChanged();
  QFrame::changeEvent(event);
}

void SudokuCell::keyPressEvent(QKeyEvent* event) {
  if (const std::optional<int> value = valueOfKey(*event)) {
    enter(*value);
  } else {
    QFrame::keyPressEvent(event);
  }
}

void SudokuCell::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QRectF area = contentsRect();
  const double size = std::min(area.width(), area.height());
  painter.fillRect(rect(), fill_color());
  drawFrame(&painter);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_digits(painter, area);
  if (conflict_) draw_corner(painter, area, themed({}, 0xc0261c, 0xff8f87), size * 0.34);
  const int ring_width = std::max(2, qRound(size / 22));
  if (isFlashing()) {
    draw_ring(painter, area, flash_rgb, 2 * ring_width);
  } else if (highlight_ == Selected || hasFocus()) {
    draw_ring(painter, area, highlightColor(), ring_width);
  }
}

void SudokuCell::set_color(QColor& member, const QColor& color) {
  if (member == color) return;
  member = color;
  update();
  Q_EMIT colorsChanged();
}

QColor SudokuCell::themed(const QColor& chosen, QRgb light, QRgb dark) const {
  if (chosen.isValid()) return chosen;
  return backgroundColor().lightnessF() < 0.5F ? dark : light;
}

QColor SudokuCell::fill_color() const {
  if (isFlashing()) return blend(backgroundColor(), flash_rgb, 0.35F);
  if (conflict_) return conflictColor();
  constexpr std::array<float, 4> tint_by_highlight{0, 0.11F, 0.27F, 0.22F};
  const size_t highlight = std::min<size_t>(highlight_, Selected);
  return blend(backgroundColor(), highlightColor(), tint_by_highlight[highlight]);
}

QString SudokuCell::description() const {
  QStringList parts{value_ == 0 ? tr("empty") : QString::number(value_)};
  if (given_) parts << tr("given");
  if (conflict_) parts << tr("in conflict");
  for (int digit = 1; value_ == 0 && digit <= last_digit; ++digit) {
    if (has_mark(marks_, digit)) parts << tr("mark %1").arg(digit);
  }
  return parts.join(", ");
}

void SudokuCell::paint_digits(QPainter& painter, const QRectF& area) const {
  const double size = std::min(area.width(), area.height());
  if (value_ != 0) {
    painter.setPen(given_ ? givenColor() : entryColor());
    draw_digit(painter, value_, area, size * 0.58, given_);
    return;
  }
  const double pitch = size * 0.28;
  painter.setPen(blend(backgroundColor(), givenColor(), 0.75F));
  for (int digit = 1; digit <= last_digit; ++digit) {
    if (!has_mark(marks_, digit)) continue;
    const QPoint place((digit - 1) % 3 - 1, (digit - 1) / 3 - 1);
    draw_digit(painter, digit, area.translated(QPointF(place) * pitch), size * 0.25, false);
  }
}

}  // namespace puzzlebench

#include <sudoku_cell.moc>

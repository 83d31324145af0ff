// One cell of a Sudoku board. It depends on Qt alone and knows no rule of the game: whoever places
// it supplies the rules through the veto hook, and says when it is in conflict.
#pragma once

#include <QColor>
#include <QFrame>
#include <QTimer>
#include <functional>
#include <optional>

namespace puzzlebench {

// The names follow Qt, since uic writes calls such as setValue() from the names of properties.
// moc defines the signals, with parameter names of its own.
// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-*)
class SudokuCell : public QFrame {
  Q_OBJECT
  Q_PROPERTY(int value READ value WRITE setValue NOTIFY valueChanged USER true)
  Q_PROPERTY(bool given READ isGiven WRITE setGiven NOTIFY givenChanged)
  Q_PROPERTY(bool conflict READ hasConflict WRITE setConflict NOTIFY conflictChanged)
  Q_PROPERTY(int marks READ marks WRITE setMarks NOTIFY marksChanged)
  Q_PROPERTY(Highlight highlight READ highlight WRITE setHighlight NOTIFY highlightChanged)
  Q_PROPERTY(
      QColor backgroundColor READ backgroundColor WRITE setBackgroundColor NOTIFY colorsChanged)
  Q_PROPERTY(QColor givenColor READ givenColor WRITE setGivenColor NOTIFY colorsChanged)
  Q_PROPERTY(QColor entryColor READ entryColor WRITE setEntryColor NOTIFY colorsChanged)
  Q_PROPERTY(QColor conflictColor READ conflictColor WRITE setConflictColor NOTIFY colorsChanged)
  Q_PROPERTY(QColor highlightColor READ highlightColor WRITE setHighlightColor NOTIFY colorsChanged)

 public:
  // How the cell stands to the selection.
  enum Highlight { Plain, SameUnit, SameDigit, Selected };
  Q_ENUM(Highlight)

  // Runs before every change of value, while value() is still the old one. True forbids it.
  using VetoHook = std::function<bool(int proposed)>;

  explicit SudokuCell(QWidget* parent = nullptr);

  // 1 to 9 for a digit key, 0 for a key that clears, and nothing for any other.
  static std::optional<int> valueOfKey(const QKeyEvent& event);

  void setVetoHook(VetoHook hook) { veto_hook_ = std::move(hook); }

  int value() const { return value_; }  // 0 when empty.
  bool isGiven() const { return given_; }
  bool hasConflict() const { return conflict_; }
  int marks() const { return marks_; }  // Bit 0 for a pencilled 1, and so on. Shown while empty.
  Highlight highlight() const { return highlight_; }
  bool isFlashing() const { return flash_.isActive(); }

  // A colour follows the palette, light or dark, until it is set. An invalid one unsets it.
  QColor backgroundColor() const;
  QColor givenColor() const;
  QColor entryColor() const;
  QColor conflictColor() const;
  QColor highlightColor() const;
  void setBackgroundColor(const QColor& color) { set_color(background_color_, color); }
  void setGivenColor(const QColor& color) { set_color(given_color_, color); }
  void setEntryColor(const QColor& color) { set_color(entry_color_, color); }
  void setConflictColor(const QColor& color) { set_color(conflict_color_, color); }
  void setHighlightColor(const QColor& color) { set_color(highlight_color_, color); }

  QSize sizeHint() const override { return {56, 56}; }
  QSize minimumSizeHint() const override { return {24, 24}; }

  // Ignores a value outside 0 to 9.
  Q_SLOT void setValue(int value);
  Q_SLOT void setGiven(bool given);
  Q_SLOT void setConflict(bool conflict);
  Q_SLOT void setMarks(int marks);
  Q_SLOT void setHighlight(puzzlebench::SudokuCell::Highlight highlight);

  // What a key press does: like setValue(), except that a given refuses.
  Q_SLOT void enter(int value);

  // Draws the eye to the cell for a moment.
  Q_SLOT void flash();

  Q_SIGNAL void valueChanged(int value);
  Q_SIGNAL void givenChanged(bool given);
  Q_SIGNAL void conflictChanged(bool conflict);
  Q_SIGNAL void marksChanged(int marks);
  Q_SIGNAL void highlightChanged(puzzlebench::SudokuCell::Highlight highlight);
  Q_SIGNAL void colorsChanged();

  // enter() was accepted, whether or not the value was a new one.
  Q_SIGNAL void entered(int value);
  Q_SIGNAL void vetoed(int proposed);
  // NOLINTEND(readability-identifier-naming,readability-inconsistent-*)

 protected:
  void changeEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  template <class Value>
  void set_state(Value& member, Value value, void (SudokuCell::*changed)(Value));
  void set_color(QColor& member, const QColor& color);
  QColor themed(const QColor& chosen, QRgb light, QRgb dark) const;
  QColor fill_color() const;
  QString description() const;
  void paint_digits(QPainter& painter, const QRectF& area) const;

  int value_ = 0;
  int marks_ = 0;
  bool given_ = false;
  bool conflict_ = false;
  Highlight highlight_ = Plain;
  QColor background_color_, given_color_, entry_color_, conflict_color_, highlight_color_;
  VetoHook veto_hook_;
  QTimer flash_;
};

}  // namespace puzzlebench

// Describes SudokuCell to Qt Designer.
#include <QtUiPlugin/QDesignerCustomWidgetInterface>

#include "board/cell/sudoku_cell.hpp"

namespace puzzlebench {

class SudokuCellPlugin : public QObject, public QDesignerCustomWidgetInterface {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID "org.qt-project.Qt.QDesignerCustomWidgetInterface")
  Q_INTERFACES(QDesignerCustomWidgetInterface)

 public:
  QString name() const override { return SudokuCell::staticMetaObject.className(); }
  QString group() const override { return "Puzzlebench"; }
  QString toolTip() const override { return "One cell of a Sudoku board"; }
  QString includeFile() const override { return "board/cell/sudoku_cell.hpp"; }
  bool isContainer() const override { return false; }
  QWidget* createWidget(QWidget* parent) override { return new SudokuCell(parent); }

  QString whatsThis() const override {
    return "Shows a given, the player's digit or pencil marks, and takes digits from the keyboard. "
           "A veto hook can forbid a change.";
  }

  // The cell's own likeness.
  QIcon icon() const override {
    SudokuCell cell;
    cell.setValue(5);
    cell.setGiven(true);
    cell.setHighlight(SudokuCell::Selected);
    cell.resize(cell.sizeHint());
    return cell.grab();
  }

  QString domXml() const override {
    return QString(R"(<ui language="c++" displayname="Sudoku Cell">
 <widget class="%1" name="sudokuCell">
  <property name="frameShape"><enum>QFrame::Box</enum></property>
 </widget>
</ui>)")
        .arg(name());
  }
};

}  // namespace puzzlebench

#include <designer_plugin.moc>

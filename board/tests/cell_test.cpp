// The cell on its own, and as Designer meets it.
#include <QMetaProperty>
#include <QPluginLoader>
#include <QSignalSpy>
#include <QTest>
#include <QXmlStreamReader>
#include <QtUiPlugin/QDesignerCustomWidgetInterface>
#include <memory>

#include "board/cell/sudoku_cell.hpp"
#include "board/tests/suites.hpp"

namespace puzzlebench::board {

class CellTest : public QObject {
  Q_OBJECT

  Q_SLOT void the_hook_runs_before_a_change_and_can_forbid_it() {
    SudokuCell cell;
    QList<QPoint> asked;
    cell.setVetoHook([&](int proposed) {
      asked << QPoint(cell.value(), proposed);
      return proposed == 7;
    });
    const QSignalSpy changed(&cell, &SudokuCell::valueChanged);
    const QSignalSpy vetoed(&cell, &SudokuCell::vetoed);
    QTest::keyClicks(&cell, "337x");
    QTest::keyClick(&cell, Qt::Key_5, Qt::AltModifier);
    cell.setValue(10);
    QCOMPARE(cell.value(), 3);
    QCOMPARE(asked, (QList<QPoint>{{0, 3}, {3, 7}}));
    QCOMPARE(changed.size(), 1);
    QCOMPARE(vetoed.size(), 1);
  }

  Q_SLOT void a_given_refuses_keys_without_a_hook() {
    SudokuCell cell;
    cell.setGiven(true);
    cell.setValue(4);
    QTest::keyClicks(&cell, "50");
    QCOMPARE(cell.value(), 4);
    QCOMPARE(cell.accessibleDescription(), "4, given");
  }

  Q_SLOT void a_conflict_shows_in_colour_and_without_it() {
    SudokuCell cell;
    cell.resize(60, 60);
    const QImage calm = cell.grab().toImage();
    cell.setConflict(true);
    QCOMPARE(cell.grab().toImage().pixelColor(10, 50), cell.conflictColor());
    cell.setConflictColor(cell.backgroundColor());
    QVERIFY(cell.grab().toImage() != calm);
    QCOMPARE(cell.accessibleDescription(), "empty, in conflict");
  }

  Q_SLOT void digits_turn_light_on_a_dark_palette() {
    SudokuCell cell;
    cell.setPalette(QPalette(Qt::white));
    QVERIFY(cell.givenColor().lightness() < 128);
    cell.setPalette(QPalette(Qt::black));
    QVERIFY(cell.givenColor().lightness() > 128);
  }

  Q_SLOT void designer_can_load_the_plugin_and_edit_each_property() {
    QPluginLoader loader(DESIGNER_PLUGIN);
    auto* plugin = qobject_cast<QDesignerCustomWidgetInterface*>(loader.instance());
    QVERIFY2(plugin != nullptr, qPrintable(loader.errorString()));
    QCOMPARE(plugin->group(), "Puzzlebench");
    QVERIFY(!plugin->toolTip().isEmpty());
    QVERIFY(!plugin->icon().pixmap(22).isNull());

    const std::unique_ptr<QWidget> widget(plugin->createWidget(nullptr));
    const QMetaObject& type = *widget->metaObject();
    QCOMPARE(plugin->name(), type.className());
    QXmlStreamReader xml(plugin->domXml());
    QVERIFY(xml.readNextStartElement() && xml.readNextStartElement());
    QCOMPARE(xml.attributes().value("class"), plugin->name());

    QCOMPARE(type.propertyCount() - type.propertyOffset(), 10);
    for (int index = type.propertyOffset(); index < type.propertyCount(); ++index) {
      const QMetaProperty property = type.property(index);
      QVERIFY2(property.isDesignable() && property.hasStdCppSet(), property.name());
      const QSignalSpy notified(widget.get(), property.notifySignal());
      QVariant value = property.typeId() == QMetaType::QColor ? QColor(1, 2, 3) : QVariant(1);
      QVERIFY(value.convert(property.metaType()));
      QVERIFY(property.write(widget.get(), value) && property.write(widget.get(), value));
      QCOMPARE(property.read(widget.get()), value);
      QCOMPARE(notified.size(), 1);
    }
  }
};

int run_cell_tests(const QStringList& arguments) {
  CellTest test;
  return QTest::qExec(&test, arguments);
}

}  // namespace puzzlebench::board

#include <cell_test.moc>

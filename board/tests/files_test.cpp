// Opening and pasting puzzles.
#include <sys/stat.h>

#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

#include "board/tests/player.hpp"
#include "board/tests/suites.hpp"
#include "board/window/picker.hpp"

namespace puzzlebench::board {

class FilesTest : public QObject {
  Q_OBJECT

  // A full grid would be read as the solution of the puzzle above it.
  static QString last_puzzle() { return QString(sample_solution).replace(0, 1, '.'); }

  // Copies of the sample, and then another puzzle.
  static std::string corpus(int puzzles) {
    return (QByteArray(sample) + '\n').repeated(puzzles - 1).toStdString() +
           last_puzzle().toStdString();
  }

  Q_SLOT void the_file_dialog_opens_a_lone_puzzle_at_once() {
    const Folder folder;
    QString rows = "Grid 01\r\n";
    for (int row = 0; row < 9; ++row) rows += QString(sample).mid(9 * row, 9) + "\r\n";
    const std::string path = folder.write("<b>é.sdk", rows.replace('.', '0').toStdString());
    Player player;
    player.press(Qt::Key_O, Qt::ControlModifier);
    auto& dialog = player.await<QFileDialog>();
    dialog.findChild<QLineEdit*>()->setText(QString::fromStdString(path));
    Player::click_button(dialog, "Open");
    QTRY_COMPARE(player.digits(), sample);
    QCOMPARE(player.label("title"), "<b>é.sdk");
  }

  Q_SLOT void the_picker_offers_each_of_several() {
    Player player;
    player.paste(QString::fromStdString(corpus(3)));
    auto* list = player.await<Picker>().findChild<QListWidget*>();
    QTRY_COMPARE(list->count(), 3);
    QTest::keyClick(list, Qt::Key_End);
    QTest::keyClick(list, Qt::Key_Return);
    QCOMPARE(player.digits(), last_puzzle());
    QCOMPARE(player.label("title"), "Clipboard\nPuzzle 3");
  }

  Q_SLOT void the_picker_holds_one_page_and_reaches_any_puzzle() {
    const Folder folder;
    Player player;
    player.window().open_file(folder.write("many.txt", corpus(20'500)));
    auto& picker = player.await<Picker>();
    const auto* list = picker.findChild<QListWidget*>();
    QTRY_COMPARE(list->count(), 1000);
    Player::click_button(picker, "Next Page");
    QTRY_COMPARE(player.label("summary"), "many.txt: puzzles 1,001 to 2,000, and more follow");
    auto* number = picker.findChild<QSpinBox*>();
    number->selectAll();
    QTest::keyClicks(number, "99999");
    QTRY_COMPARE(list->count(), 500);
    Player::click_button(picker, "Play");
    QCOMPARE(player.digits(), last_puzzle());
    QCOMPARE(player.label("title"), "many.txt\nPuzzle 20,500");
  }

  Q_SLOT void a_page_ends_with_the_file_or_when_it_is_stopped() {
    const PuzzleFile file = PuzzleFile::of_text(corpus(2000), "two pages");
    QVERIFY(file.read_page(0, {}).has_next);
    QVERIFY(!file.read_page(1, {}).has_next);
    std::stop_source source;
    source.request_stop();
    QVERIFY(file.read_page(1, source.get_token()).puzzles.empty());
  }

  Q_SLOT void a_fault_after_the_first_puzzle_is_not_hidden() {
    Player player;
    player.paste(QString(sample) + "\n" + QString(sample).chopped(1));
    auto& picker = player.await<Picker>();
    QTRY_VERIFY(player.label("summary").contains("Clipboard:2: found 80 cells"));
    Player::click_button(picker, "Play");
    QCOMPARE(player.digits(), sample);
  }

  Q_SLOT void what_is_no_puzzle_is_explained_and_leaves_the_game() {
    const Folder folder;
    const std::string pipe = folder.path() / "pipe";
    QCOMPARE(mkfifo(pipe.c_str(), 0600), 0);
    Player player;
    const QString before = player.digits();
    for (const auto& [path, message] : std::vector<std::pair<std::string, QString>>{
             {folder.write("<h1>a\n.txt", "hi <b>you</b>"), "<h1>a\\n.txt:1: 'hi <b>you</b>'"},
             {folder.write("large", std::string(256, '.')), "large: puzzle 1 is 16x16, but the"},
             {folder.write("small", "1..4\n..1.\n.1..\n4..1\n"), "board plays only 9x9"},
             {folder.write("empty", ""), "empty: there is no puzzle in it"},
             {folder.write("packed", "\x1F\x8B"), "packed:1: this is a compressed"},
             {folder.path() / "absent", "absent: No such file"},
             {folder.path(), "choose a file"},
             {pipe, "choose a file"}}) {
      player.window().open_file(path);
      const QString text = player.answer("OK");
      QVERIFY2(text.contains(message), qPrintable(text));
      QCOMPARE(player.digits(), before);
    }
  }
};

int run_files_tests(const QStringList& arguments) {
  FilesTest test;
  return QTest::qExec(&test, arguments);
}

}  // namespace puzzlebench::board

#include <files_test.moc>

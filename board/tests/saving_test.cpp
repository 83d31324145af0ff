// A player's game is never lost.
#include "board/tests/player.hpp"
#include "board/tests/suites.hpp"
#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench::board {

class SavingTest : public QObject {
  Q_OBJECT

  static std::string first_version() { return read_file(FIXTURES "/version-1.json", 1 << 20); }

  static std::string altered(const char* from, const char* to) {
    return QByteArray::fromStdString(first_version()).replace(from, to).toStdString();
  }

  // What the fixture holds: 4, 2 and 2 in the first row, marks 1 and 5 after them, and an undone 9.
  static void expect_the_fixtures_game(Player& player) {
    QCOMPARE(player.label("unread"), "");
    QCOMPARE(player.label("title"), "Café.txt");
    QCOMPARE(player.digits(), QString(sample).replace(0, 3, "422"));
    QCOMPARE(player.cells_with(&SudokuCell::isGiven).size(), 81 - QString(sample).count('.'));
    QCOMPARE(player.cells_with(&SudokuCell::hasConflict), (QList<int>{1, 2}));
    QCOMPARE(player.selected(), 3);
    QCOMPARE(player.cell(3).marks(), 0b10001);
    player.click_button("Redo");
    QCOMPARE(player.cell(5).value(), 9);
    for (int move = 0; move < 6; ++move) player.click_button("Undo");
    QCOMPARE(player.digits(), sample);
    player.press(Qt::Key_2);
    QCOMPARE(player.cell(0).marks(), 0b10);  // The pencil was in hand.
  }

  // The fixture is never edited: a new version of the format gets a new one.
  Q_SLOT void version_1_opens_whole_and_stays_whole_when_saved_again() {
    for (const bool saved_again : {false, true}) {
      const Folder saves;
      saves.write("game-1.json", first_version());
      if (saved_again) QVERIFY(Player(saves.path()).window().close());
      Player player(saves.path());
      expect_the_fixtures_game(player);
    }
  }

  Q_SLOT void a_game_survives_closing_the_window() {
    const Folder saves;
    {
      Player player(saves.path() / "new" / "folder");
      player.start(sample);
      player.type(0, 4);
      player.press(Qt::Key_Q, Qt::ControlModifier);
      QVERIFY(!player.window().isVisible());
    }
    QCOMPARE(Player(saves.path() / "new" / "folder").digits().left(5), "4...7");
  }

  Q_SLOT void a_game_survives_without_being_closed() {
    const Folder saves;
    saves.write("game-1.json", first_version());
    {
      Player player(saves.path());
      player.type(0, 0);
      QTRY_COMPARE(read_saved_game(saves.read("game-1.json")).game.at(0).digit, 0);
    }
    QCOMPARE(Player(saves.path()).digits().left(5), ".22.7");
  }

  Q_SLOT void two_windows_keep_a_game_each() {
    const Folder saves;
    saves.write("game-1.json", first_version());
    QStringList played;
    {
      Player first(saves.path());
      Player second(saves.path());
      played = {first.digits(), second.digits()};
      QVERIFY(played[0] != played[1]);
      QVERIFY(first.window().close() && second.window().close());
    }
    const Player first(saves.path());
    const Player second(saves.path());
    QCOMPARE((QStringList{first.digits(), second.digits()}), played);
  }

  Q_SLOT void a_file_that_cannot_be_read_is_left_as_it_is() {
    for (const auto& [content, cause] : std::vector<std::pair<std::string, QString>>{
             {altered(R"("version":1)", R"("version":2)"), "a newer release saved it"},
             {first_version().substr(0, 200), "it is damaged"}}) {
      const Folder saves;
      saves.write("game-1.json", content);
      QString played;
      {
        Player player(saves.path());
        QVERIFY2(player.label("unread").contains(cause), qPrintable(player.label("unread")));
        played = player.digits();
        QVERIFY(player.window().close());
      }
      QCOMPARE(Player(saves.path()).digits(), played);
      QCOMPARE(saves.read("game-1.json"), content);
    }
  }

  Q_SLOT void damage_is_refused_rather_than_read_in_part() {
    for (const std::string& damaged :
         {std::string(), std::string("[]"), altered(R"("digit":4)", R"("digit":7)"),
          altered(R"("digit":4)", R"("digit":4.5)"), altered(R"("cell":5)", R"("cell":81)"),
          altered(R"("cell":5)", R"("cell":4)"), altered("marks", "marcs"),
          altered("moves", "mover"), altered(R"("undone":1)", R"("undone":7)"),
          altered(R"("selected":3)", R"("selected":81)"), altered("....7", "...7"),
          altered("....7", "...x7"), altered("title", "titel"), altered("true", "1"),
          altered("version", "verison"), altered("puzzlebench", "another")}) {
      try {
        read_saved_game(damaged);
        QFAIL(damaged.c_str());
      } catch (const InputError& error) {
        QVERIFY(QString(error.what()).startsWith("it is damaged"));
      }
    }
  }

  Q_SLOT void a_failed_save_keeps_the_last_one_and_asks_before_closing() {
    const Folder saves;
    saves.write("game-1.json", first_version());
    std::filesystem::create_directory(saves.path() / "game-1.json.part");  // In the draft's way.
    Player player(saves.path());
    player.type(0, 0);
    QVERIFY(!player.window().close());
    QVERIFY(player.label("unsaved").contains("cannot be saved"));
    player.answer("Close Anyway");
    QVERIFY(!player.window().isVisible());
    QCOMPARE(saves.read("game-1.json"), first_version());
  }
};

int run_saving_tests(const QStringList& arguments) {
  SavingTest test;
  return QTest::qExec(&test, arguments);
}

}  // namespace puzzlebench::board

#include <saving_test.moc>

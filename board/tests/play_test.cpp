// Each rule and command, from the keyboard and the mouse.
#include <QAction>

#include "board/tests/player.hpp"
#include "board/tests/suites.hpp"

namespace puzzlebench::board {

class PlayTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Player> player_;

  QList<int> conflicts() const { return player_->cells_with(&SudokuCell::hasConflict); }
  QList<int> flashing() const { return player_->cells_with(&SudokuCell::isFlashing); }
  QString status() const { return player_->label("status"); }
  void undo() { player_->press(Qt::Key_Z, Qt::ControlModifier); }

  Q_SLOT void init() {
    player_ = std::make_unique<Player>();
    player_->start(sample);
  }

  Q_SLOT void cleanup() { player_.reset(); }

  Q_SLOT void a_given_cannot_be_changed() {
    player_->type(4, 2);
    player_->press(Qt::Key_Delete);
    player_->click_button("4");
    player_->click_button("Erase");
    QCOMPARE(player_->digits(), sample);
    QCOMPARE(status(), "A given cannot be changed.");
  }

  Q_SLOT void another_cell_takes_a_digit_or_is_cleared() {
    player_->type(0, 4);
    QCOMPARE(player_->cell(0).value(), 4);
    player_->press(Qt::Key_Delete);
    QCOMPARE(player_->cell(0).value(), 0);
    player_->click_button("2");
    QCOMPARE(player_->cell(0).value(), 2);
    player_->press(Qt::Key_3, Qt::KeypadModifier);
    QCOMPARE(player_->cell(0).value(), 3);
    player_->click_button("Erase");
    QCOMPARE(player_->digits(), sample);
  }

  Q_SLOT void arrows_move_the_selection_and_its_tint() {
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Left, Qt::Key_Left, Qt::Key_Down, Qt::Key_Down}) {
      player_->press(key);
    }
    player_->press(Qt::Key_Right);
    player_->press(Qt::Key_9);
    QCOMPARE(player_->selected(), 17);
    QCOMPARE(player_->cell(17).value(), 9);
    QCOMPARE(player_->cell(17).accessibleName(), "row 2, column 9");
    for (const int peer : {9, 80, 6})
      QCOMPARE(player_->cell(peer).highlight(), SudokuCell::SameUnit);
    QCOMPARE(player_->cell(18).highlight(), SudokuCell::SameDigit);
    QCOMPARE(player_->cell(0).highlight(), SudokuCell::Plain);
  }

  Q_SLOT void a_clash_with_a_given_is_vetoed_data() {
    QTest::addColumn<int>("digit");
    QTest::addColumn<int>("given");
    QTest::newRow("row") << 7 << 4;
    QTest::newRow("column") << 5 << 45;
    QTest::newRow("box") << 1 << 10;
  }

  Q_SLOT void a_clash_with_a_given_is_vetoed() {
    QFETCH(int, digit);
    QFETCH(int, given);
    player_->type(0, 4);
    player_->type(0, digit);
    QCOMPARE(flashing(), QList<int>{given});
    player_->click_button(QString::number(digit));
    QCOMPARE(player_->cell(0).value(), 4);
    QCOMPARE(conflicts(), QList<int>{});
  }

  Q_SLOT void the_givens_behind_a_veto_are_shown_briefly() {
    player_->type(2, 7);
    QCOMPARE(flashing(), (QList<int>{4, 29}));
    QCOMPARE(status(), "7 is already given in row 1, column 5 and row 4, column 3.");
    QTRY_COMPARE(flashing(), QList<int>{});
  }

  Q_SLOT void undo_after_a_veto_takes_back_the_move_before() {
    player_->type(0, 4);
    player_->type(0, 7);
    undo();
    QCOMPARE(player_->digits(), sample);
    player_->type(0, 7);  // Nor does a veto end the chance to redo.
    player_->click_button("Redo");
    QCOMPARE(player_->cell(0).value(), 4);
  }

  Q_SLOT void a_clash_of_entries_lasts_until_either_changes() {
    for (const int changed : {0, 1}) {
      player_->type(0, 2);
      player_->type(1, 2);
      QCOMPARE(conflicts(), (QList<int>{0, 1}));
      player_->type(changed, 3);
      QCOMPARE(conflicts(), QList<int>{});
    }
  }

  Q_SLOT void a_three_way_clash_ends_cell_by_cell() {
    for (const int cell : {0, 1, 2}) player_->type(cell, 2);
    QCOMPARE(conflicts(), (QList<int>{0, 1, 2}));
    player_->type(1, 0);
    QCOMPARE(conflicts(), (QList<int>{0, 2}));
    undo();
    QCOMPARE(status(), "3 cells clash.");
  }

  Q_SLOT void two_clashes_end_with_the_cell_that_they_share() {
    for (const int cell : {3, 0, 27}) player_->type(cell, 2);
    QCOMPARE(conflicts(), (QList<int>{0, 3, 27}));
    player_->type(0, 4);
    QCOMPARE(conflicts(), QList<int>{});
  }

  Q_SLOT void only_a_full_board_without_a_clash_is_solved() {
    player_->click_button("Solve");
    QCOMPARE(player_->digits(), sample_solution);
    player_->type(0, 2);
    QVERIFY(!player_->digits().contains('.'));
    QCOMPARE(conflicts(), (QList<int>{0, 3, 11, 63}));
    QCOMPARE(status(), "4 cells clash.");
    player_->type(0, 4);
    QVERIFY(status().startsWith("Solved!"));
  }

  Q_SLOT void pencil_marks_toggle_and_never_clash() {
    player_->press(Qt::Key_P);
    for (const int digit : {2, 3, 7, 3}) player_->type(0, digit);
    player_->click_button("4");
    player_->type(4, 1);
    QCOMPARE(player_->cell(0).accessibleDescription(), "empty, mark 2, mark 4, mark 7");
    QCOMPARE(player_->digits(), sample);
    QCOMPARE(player_->cell(4).marks(), 0);
    player_->click_button("Pencil");
    player_->type(0, 4);
    QCOMPARE(player_->cell(0).value(), 4);
    player_->press(Qt::Key_Backspace);
    player_->press(Qt::Key_Backspace);
    QCOMPARE(player_->cell(0).marks(), 0);
  }

  Q_SLOT void hints_correct_a_mistake_and_then_fill_a_cell() {
    player_->type(0, 2);
    player_->click_cell(3);
    player_->press(Qt::Key_H);
    QCOMPARE(status(), "Hint: row 1, column 1 takes 4, not 2.");
    player_->click_button("Hint");
    QCOMPARE(player_->digits().left(5), "45..7");
  }

  Q_SLOT void solve_and_restart_are_one_move_each() {
    player_->click_button("Solve");
    player_->press(Qt::Key_R, Qt::ControlModifier);
    QCOMPARE(player_->digits(), sample);
    undo();
    QCOMPARE(player_->digits(), sample_solution);
    undo();
    QCOMPARE(player_->digits(), sample);
  }

  Q_SLOT void a_puzzle_with_no_solution_says_so() {
    QCOMPARE(player_->label("solutions"), "One solution");
    const QString flawed = QString(sample).replace(0, 1, '2');
    player_->start(flawed);
    QCOMPARE(player_->label("solutions"), "This puzzle has no solution.");
    player_->click_button("Solve");
    QCOMPARE(status(), "This puzzle has no solution.");
    QCOMPARE(player_->digits(), flawed);
  }

  Q_SLOT void a_puzzle_with_several_solutions_says_so_and_keeps_the_players() {
    player_->start(QString(81, '.'));
    QCOMPARE(player_->label("solutions"), "This puzzle has several solutions.");
    for (const int cell : {0, 1, 2}) player_->type(cell, 7 - 2 * cell);
    player_->click_button("Solve");
    QVERIFY(status().startsWith("Solved!"));
    QCOMPARE(player_->digits().left(3), "753");
  }

  Q_SLOT void a_new_puzzle_replaces_a_game_in_progress_only_with_consent() {
    player_->type(0, 4);
    player_->press(Qt::Key_2, Qt::ControlModifier);
    player_->answer("Cancel");
    QCOMPARE(player_->digits(), QString(sample).replace(0, 1, '4'));
    player_->press(Qt::Key_2, Qt::ControlModifier);
    player_->answer("Start");
    QCOMPARE(player_->label("title"), "Medium");
    QCOMPARE(player_->label("solutions"), "One solution");
    undo();
    QCOMPARE(player_->cells_with(&SudokuCell::isGiven).size(), 28);
    QCOMPARE(player_->digits().count('.'), 81 - 28);
  }

  Q_SLOT void the_theme_reaches_the_cells_and_the_next_window() {
    const QColor system = player_->cell(0).backgroundColor();
    player_->window().findChild<QAction*>("dark")->trigger();
    QTRY_VERIFY(player_->cell(0).backgroundColor().lightness() < 64);
    const auto* banner = player_->window().findChild<QLabel*>("status");
    QVERIFY(banner->palette().color(QPalette::WindowText).lightness() > 192);
    QVERIFY(Player().window().findChild<QAction*>("dark")->isChecked());
    player_->window().findChild<QAction*>("system")->trigger();
    QTRY_COMPARE(player_->cell(0).backgroundColor(), system);
  }
};

int run_play_tests(const QStringList& arguments) {
  PlayTest test;
  return QTest::qExec(&test, arguments);
}

}  // namespace puzzlebench::board

#include <play_test.moc>

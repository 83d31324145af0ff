// board_test SUITE [Qt Test's arguments]
#include <QApplication>
#include <QLocale>
#include <QMap>
#include <QTemporaryDir>

#include "board/tests/suites.hpp"

int main(int argc, char** argv) {
  using namespace puzzlebench::board;
  const QMap<QString, int (*)(const QStringList&)> suites{{"cell", run_cell_tests},
                                                          {"files", run_files_tests},
                                                          {"play", run_play_tests},
                                                          {"saving", run_saving_tests}};
  if (argc < 2 || !suites.contains(argv[1])) {
    qCritical() << "Name one of these suites:" << suites.keys();
    return 2;
  }
  // Nothing of the user's desktop is read or changed.
  const QTemporaryDir settings;
  qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
  qputenv("XDG_RUNTIME_DIR", QFile::encodeName(settings.path()));
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("puzzlebench");
  QLocale::setDefault(QLocale("en_GB"));
  return suites[argv[1]](QApplication::arguments().mid(1));
}

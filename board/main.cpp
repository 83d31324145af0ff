#include <QApplication>
#include <QStandardPaths>
#include <cstdio>
#include <string_view>

#include "board/window/main_window.hpp"
#include "core/host/version.hpp"

namespace {

constexpr int exit_bad_usage = 2;
constexpr auto usage =
    "Usage: puzzlebench-board [FILE]\n"
    "Plays Sudoku in a window. FILE is anything that `puzzlebench solve sudoku` reads.\n"
    "Without it, the last game goes on.\n";

bool has_display() {
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

}  // namespace

int main(int argc, char** argv) {
  // These come before QApplication, which aborts where there is no display.
  const std::string_view argument = argc > 1 ? argv[1] : "";
  if (argument == "--help" || argument == "-h") {
    std::fputs(usage, stdout);
    return 0;
  }
  if (argument == "--version") {
    std::printf("puzzlebench-board %s\n", puzzlebench::version());
    return 0;
  }
  if (argc > 2 || argument.starts_with('-')) {
    std::fputs(usage, stderr);
    return exit_bad_usage;
  }
  if (!has_display()) {
    std::fputs("puzzlebench-board needs a display; neither DISPLAY nor WAYLAND_DISPLAY is set\n",
               stderr);
    return exit_bad_usage;
  }

  const QApplication application(argc, argv);
  QApplication::setOrganizationName("puzzlebench");
  QApplication::setApplicationName("board");
  QApplication::setStyle("Fusion");  // It honours any palette.
  puzzlebench::board::MainWindow window(
      QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString());
  window.show();
  if (!argument.empty()) window.open_file(argv[1]);
  return QApplication::exec();
}

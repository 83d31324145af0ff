// Each runs one Qt Test class, and returns its number of failures.
#pragma once

#include <QStringList>

namespace puzzlebench::board {

int run_cell_tests(const QStringList& arguments);
int run_files_tests(const QStringList& arguments);
int run_play_tests(const QStringList& arguments);
int run_saving_tests(const QStringList& arguments);

}  // namespace puzzlebench::board

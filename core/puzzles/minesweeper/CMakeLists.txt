pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)

add_library(pb_minesweeper_model INTERFACE)
target_include_directories(pb_minesweeper_model INTERFACE ${PROJECT_SOURCE_DIR})

pb_compile_targets_whole()

pb_library(pb_minesweeper
  SOURCES puzzle.cpp text/answers.cpp text/parser.cpp text/rows.cpp
          referee/chances.cpp referee/checker.cpp referee/deductions.cpp
          referee/draft.cpp referee/families.cpp referee/heat_map.cpp referee/oracle.cpp
          referee/planting.cpp referee/simpler.cpp referee/sweep.cpp referee/test_boards.cpp
  LINKS pb_base pb_minesweeper_model PkgConfig::gmpxx)

pb_test(minesweeper_test
  SOURCES tests/chances_test.cpp tests/checker_test.cpp tests/deductions_test.cpp
          tests/families_test.cpp tests/oracle_test.cpp tests/parser_test.cpp
          tests/simpler_test.cpp
  LINKS pb_minesweeper)

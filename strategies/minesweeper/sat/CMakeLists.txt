pb_compile_targets_whole()

pb_library(pb_minesweeper_sat
  SOURCES balance.cpp cardinality.cpp problem.cpp
  LINKS pb_cadical pb_minesweeper_model)
pb_strategy(SOURCES sat.cpp LINKS pb_minesweeper_sat)
pb_test(minesweeper_sat_test SOURCES tests/balance_test.cpp LINKS pb_minesweeper_sat)

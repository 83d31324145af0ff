pb_test(sudoku_strategies_test SOURCES strategies_test.cpp LINKS pb_host pb_sudoku)
if(BUILD_TESTING)
  add_dependencies(sudoku_strategies_test sudoku-bitmask sudoku-lanes sudoku-naive sudoku-sat)
endif()

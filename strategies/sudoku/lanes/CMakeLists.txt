pb_library(pb_sudoku_lanes SOURCES kernels.cpp refuter.cpp scheduler.cpp LINKS pb_simd)
pb_strategy(SOURCES plugin.cpp LINKS pb_sudoku_lanes)
pb_test(sudoku_lanes_test SOURCES lanes_test.cpp LINKS pb_sudoku_lanes)

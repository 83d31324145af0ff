pb_compile_targets_whole()
# Highway compiles this file once for each SIMD target, by including it again.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

pb_library(pb_sudoku_lanes SOURCES kernels.cpp refuter.cpp scheduler.cpp LINKS pb_simd)
pb_strategy(SOURCES plugin.cpp LINKS pb_sudoku_lanes)
pb_test(sudoku_lanes_test SOURCES tests/lanes_test.cpp LINKS pb_host pb_sudoku_lanes)
if(BUILD_TESTING)
  add_dependencies(sudoku_lanes_test sudoku-lanes)
endif()

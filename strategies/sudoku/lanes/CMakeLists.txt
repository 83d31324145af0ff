pb_compile_targets_whole()
# Highway compiles these files once for each SIMD target, by including them again.
set(kernels batch/kernels.cpp counter/kernels.cpp lone/kernels.cpp sizes/kernels.cpp
            sizes/sweep.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

pb_library(pb_sudoku_lanes
  SOURCES ${kernels} batch/scheduler.cpp claims.cpp counter/counter.cpp lone/refuter.cpp
          lone/search.cpp sizes/beliefs.cpp sizes/layout.cpp sizes/lookahead.cpp
          sizes/search.cpp sizes/solver.cpp
  LINKS pb_simd)
# That target also allows AVX-VNNI, which Ice Lake and Zen 4 lack. g++ would use it for a plain loop
# that sums products of bytes or words, so the kernels must have none.
target_compile_definitions(pb_sudoku_lanes PRIVATE HWY_WANT_AVX3_DL)
# A fused multiply-add rounds differently, and a witness would then depend on the CPU.
target_compile_options(pb_sudoku_lanes PRIVATE -ffp-contract=off)
pb_strategy(SOURCES plugin.cpp LINKS pb_sudoku_lanes)
pb_test(sudoku_lanes_test SOURCES tests/counter_test.cpp tests/search_test.cpp
  LINKS pb_host pb_sudoku_lanes)
if(BUILD_TESTING)
  add_dependencies(sudoku_lanes_test sudoku-bitmask sudoku-lanes)
endif()

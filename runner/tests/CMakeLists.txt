set(test_plugins ${PROJECT_BINARY_DIR}/tests/plugins)
pb_plugin(faulty DIRECTORY ${test_plugins} SOURCES faulty/plugin.cpp LINKS pb_host)
add_executable(faulty-program faulty/program.cpp)
target_link_libraries(faulty-program PRIVATE pb_sdk)
set_target_properties(faulty-program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${test_plugins})

pb_plugin(example-c DIRECTORY ${test_plugins} SOURCES ../../strategies/examples/solver.c)
pb_plugin(example-cpp DIRECTORY ${test_plugins} SOURCES ../../strategies/examples/solver.cpp)

# One plugin that cannot be loaded for each way of getting that wrong.
foreach(flaw IN ITEMS NO_SYMBOL OTHER_VERSION SMALL_STRUCT CRASH_AT_LOAD DECLINES)
  pb_plugin(unloadable-${flaw} DIRECTORY ${test_plugins} SOURCES faulty/unloadable.c)
  target_compile_definitions(unloadable-${flaw} PRIVATE ${flaw})
  list(APPEND unloadable_plugins unloadable-${flaw})
endforeach()

pb_library(pb_workbench SOURCES workbench.cpp LINKS pb_base nlohmann_json::nlohmann_json GTest::gmock)
target_compile_options(pb_workbench PRIVATE -O0)
target_compile_definitions(pb_workbench PUBLIC
  PUZZLEBENCH_BUILD_DIR="${PROJECT_BINARY_DIR}" PUZZLEBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(pb_workbench puzzlebench faulty faulty-program example-c example-cpp
  fixed-cost fixed-cost-program ${unloadable_plugins})

# Tests of the runner's parts, which lie beside them, and of every bundled strategy.
file(GLOB sources CONFIGURE_DEPENDS ../*/tests/*_test.cpp *_test.cpp)
pb_test(runner_test SOURCES ${sources} LINKS pb_commands pb_workbench)

# Tests that run the program as its users do.
file(GLOB sources CONFIGURE_DEPENDS commands/*_test.cpp)
pb_test(commands_test SOURCES ${sources} LINKS pb_worker pb_workbench ${YAML_CPP_LIBRARIES})

add_subdirectory(fuzz)
add_subdirectory(../benchmarks benchmarks)

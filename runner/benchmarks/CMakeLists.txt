add_executable(harness-benchmarks harness.cpp)
target_link_libraries(harness-benchmarks PRIVATE pb_plan benchmark::benchmark_main)
pb_plugin(idle DIRECTORY ${PROJECT_BINARY_DIR}/tests/plugins SOURCES idle.cpp)
target_compile_definitions(harness-benchmarks PRIVATE IDLE_PLUGIN="$<TARGET_FILE:idle>")
set_target_properties(harness-benchmarks PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(harness-benchmarks idle strategies puzzlebench-worker)

pb_compile_targets_whole()

# pb_runner_library(NAME folder... LINKS target...) builds all sources of those folders.
function(pb_runner_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  pb_library(${name} SOURCES ${sources} LINKS ${arg_LINKS})
endfunction()

pb_library(pb_worker
  SOURCES worker/host.cpp worker/keeper.cpp worker/process_tree.cpp worker/solver_clock.cpp
          worker/worker.cpp
  LINKS pb_host)
add_executable(puzzlebench-worker worker/main.cpp)
target_link_libraries(puzzlebench-worker PRIVATE pb_worker)

pb_runner_library(pb_judge judge LINKS pb_base pb_results)
pb_runner_library(pb_strategy settings strategy
  LINKS pb_host pb_judge pb_puzzles ${YAML_CPP_LIBRARIES})
pb_runner_library(pb_supervise supervise LINKS pb_strategy pb_worker)
pb_runner_library(pb_plan plan plan/rules LINKS nlohmann_json::nlohmann_json pb_simd pb_supervise pb_version)
pb_runner_library(pb_engine engine timing LINKS pb_comparison pb_plan TBB::tbb)
pb_runner_library(pb_commands compare history init run LINKS pb_answers pb_engine pb_history)

add_executable(puzzlebench-micro
  cli/terminal.cpp micro/flags.cpp micro/main.cpp micro/reporters.cpp)
target_link_libraries(puzzlebench-micro PRIVATE pb_engine benchmark::benchmark)
set_target_properties(puzzlebench-micro puzzlebench-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
pb_library(pb_cli SOURCES ${sources} LINKS pb_commands CLI11::CLI11)
add_subdirectory(cli/pages)
add_executable(puzzlebench cli/main.cpp)
target_link_libraries(puzzlebench PRIVATE pb_cli)
add_dependencies(puzzlebench pages puzzlebench-micro puzzlebench-worker strategies)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

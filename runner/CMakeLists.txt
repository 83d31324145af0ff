pb_compile_targets_whole()

pb_library(pb_process_tree SOURCES worker/process_tree.cpp)

add_executable(puzzlebench-worker
  worker/host.cpp worker/keeper.cpp worker/main.cpp)
target_link_libraries(puzzlebench-worker PRIVATE pb_host pb_process_tree)
set_target_properties(puzzlebench-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

pb_library(pb_judge
  SOURCES judge/judge.cpp judge/testimony.cpp
  LINKS pb_base pb_results)

pb_library(pb_supervise
  SOURCES supervise/attempt.cpp supervise/halt.cpp supervise/shared_memory.cpp
          supervise/supervisor.cpp supervise/worker_process.cpp
  LINKS pb_host pb_judge pb_process_tree)

pb_library(pb_plan
  SOURCES plan/catalogue.cpp plan/file_sequence.cpp plan/machine.cpp plan/manifest.cpp
          plan/plan.cpp plan/replay_manifest.cpp plan/survey.cpp plan/values.cpp plan/yaml_tree.cpp
  LINKS pb_puzzles pb_simd pb_supervise pb_version ${YAML_CPP_LIBRARIES})

pb_library(pb_engine
  SOURCES engine/chunk_source.cpp engine/lane.cpp engine/pipeline.cpp engine/reproducer.cpp
          engine/run_plan.cpp engine/shrinker.cpp
  LINKS pb_plan TBB::tbb)

pb_library(pb_gate
  SOURCES gate/answer_check.cpp gate/duel.cpp gate/gate.cpp gate/matchups.cpp
  LINKS pb_comparison pb_engine)

add_executable(puzzlebench-micro
  cli/terminal.cpp micro/flags.cpp micro/main.cpp micro/reporters.cpp micro/sweeper.cpp)
target_link_libraries(puzzlebench-micro PRIVATE pb_engine benchmark::benchmark)
set_target_properties(puzzlebench-micro PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

add_executable(puzzlebench
  cli/check.cpp cli/command_line.cpp cli/compare.cpp cli/generate.cpp cli/list.cpp cli/main.cpp
  cli/micro.cpp cli/progress_bar.cpp cli/report.cpp cli/run.cpp cli/shrink.cpp cli/solve.cpp
  cli/terminal.cpp)
target_link_libraries(puzzlebench PRIVATE pb_gate CLI11::CLI11)
add_dependencies(puzzlebench puzzlebench-micro puzzlebench-worker strategies)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

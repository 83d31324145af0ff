add_library(pb_roads_model INTERFACE)
target_include_directories(pb_roads_model INTERFACE ${PROJECT_SOURCE_DIR})

pb_compile_targets_whole()

pb_library(pb_roads
  SOURCES puzzle.cpp referee/checker.cpp referee/families.cpp referee/layouts.cpp
          referee/simpler.cpp text/answers.cpp text/moving_ai.cpp text/parser.cpp text/rows.cpp
  LINKS pb_base pb_roads_model)

pb_test(roads_test
  SOURCES tests/checker_test.cpp tests/families_test.cpp tests/parser_test.cpp
  LINKS pb_roads)

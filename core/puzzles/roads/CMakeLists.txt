add_library(pb_roads_model INTERFACE)
target_include_directories(pb_roads_model INTERFACE ${PROJECT_SOURCE_DIR})

pb_library(pb_roads
  SOURCES puzzle.cpp referee/checker.cpp referee/families.cpp referee/layouts.cpp
          referee/simpler.cpp text/moving_ai.cpp text/parser.cpp text/rows.cpp
  LINKS pb_base pb_roads_model)

find_package(pugixml REQUIRED)

add_library(pb_sudoku_model INTERFACE)
target_include_directories(pb_sudoku_model INTERFACE ${PROJECT_SOURCE_DIR})

pb_library(pb_sudoku
  SOURCES puzzle.cpp
          referee/candidates.cpp referee/checker.cpp referee/construction.cpp referee/families.cpp
          referee/oracle.cpp referee/transforms.cpp
          text/fields.cpp text/grid_builder.cpp text/opensudoku.cpp text/other_lines.cpp
          text/parser.cpp text/record.cpp
  LINKS pb_base pb_sudoku_model pugixml::pugixml)

find_package(pugixml REQUIRED)

add_library(pb_sudoku_model INTERFACE)
target_include_directories(pb_sudoku_model INTERFACE ${PROJECT_SOURCE_DIR})

pb_compile_targets_whole()
# Highway compiles these files once for each SIMD target, by including them again.
set_source_files_properties(referee/quick_check.cpp text/bare_lines.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

pb_library(pb_sudoku
  SOURCES puzzle.cpp
          referee/any_candidates.cpp referee/candidates.cpp referee/checker.cpp
          referee/construction.cpp referee/edge_grids.cpp referee/families.cpp
          referee/oracle.cpp referee/quick_check.cpp referee/transforms.cpp
          text/alphabet.cpp text/answers.cpp text/bare_lines.cpp text/boxed_line.cpp
          text/cells.cpp text/fields.cpp
          text/grid_builder.cpp text/json_grids.cpp text/json_tokens.cpp text/line_form.cpp
          text/line_parser.cpp text/opensudoku.cpp text/other_lines.cpp text/parser.cpp
          text/record.cpp text/solutions_below.cpp text/survey.cpp text/titles.cpp
  LINKS pb_base pb_simd pb_sudoku_model nlohmann_json::nlohmann_json pugixml::pugixml)

pb_test(sudoku_test
  SOURCES tests/checker_test.cpp tests/families_test.cpp tests/oracle_test.cpp
          tests/json_test.cpp tests/notation_test.cpp tests/solutions_below_test.cpp
          tests/parser_test.cpp tests/refusal_test.cpp tests/sizes_test.cpp
  LINKS pb_sudoku)

add_subdirectory(game)

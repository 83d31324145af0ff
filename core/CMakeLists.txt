add_library(pb_sdk INTERFACE)
target_include_directories(pb_sdk INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/puzzlebench>)

add_subdirectory(base)
add_subdirectory(sdk/cadical)
add_subdirectory(host)
add_subdirectory(simd)

# Each folder puzzles/NAME supplies the target pb_NAME and the function puzzlebench::NAME::puzzle().
pb_add_folders(puzzles/* puzzles)
list(TRANSFORM puzzles REPLACE "^puzzles/" "" OUTPUT_VARIABLE puzzle_names)
list(TRANSFORM puzzle_names REPLACE ".+" "namespace \\0 { const Puzzle& puzzle()@ }" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" declarations)
string(REPLACE "@" ";" declarations "${declarations}")
list(TRANSFORM puzzle_names REPLACE ".+" "&\\0::puzzle()" OUTPUT_VARIABLE entries)
list(JOIN entries ", " entries)
configure_file(puzzle_table.cpp.in puzzle_table.cpp)

list(TRANSFORM puzzle_names PREPEND pb_ OUTPUT_VARIABLE puzzle_targets)
pb_library(pb_puzzles
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/puzzle_table.cpp
  LINKS pb_base ${puzzle_targets})

add_subdirectory(answers)

pb_test(puzzles_test SOURCES tests/puzzles_test.cpp LINKS pb_puzzles)

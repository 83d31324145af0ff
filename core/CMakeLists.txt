add_library(pb_sdk INTERFACE)
target_include_directories(pb_sdk INTERFACE ${PROJECT_SOURCE_DIR})

add_subdirectory(base)
add_subdirectory(sdk/cadical)
add_subdirectory(host)
add_subdirectory(simd)

# Each folder puzzles/NAME supplies the target pb_NAME and the function puzzlebench::NAME::puzzle().
pb_add_folders(puzzles/* puzzles)
list(TRANSFORM puzzles REPLACE "^puzzles/" "")
list(TRANSFORM puzzles REPLACE ".+" "namespace \\0 { const Puzzle& puzzle()@ }" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" declarations)
string(REPLACE "@" ";" declarations "${declarations}")
list(TRANSFORM puzzles REPLACE ".+" "&\\0::puzzle()" OUTPUT_VARIABLE entries)
list(JOIN entries ", " entries)
configure_file(puzzle_table.cpp.in puzzle_table.cpp)

list(TRANSFORM puzzles PREPEND pb_)
pb_library(pb_puzzles
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/puzzle_table.cpp
  LINKS pb_base ${puzzles})

find_package(Qt6 6.2 QUIET COMPONENTS Test UiPlugin Widgets)
if(NOT Qt6_FOUND)
  message(WARNING "Qt 6 was not found, so everything but puzzlebench-board will be built. "
                  "The board needs the packages qt6-base-dev and qt6-tools-dev.")
  return()
endif()

pb_compile_targets_whole()
add_compile_definitions(QT_NO_KEYWORDS)  # The plugin ABI has a member called `slots`.

# Runs moc on each file, giving NAME.moc for a source of the target to include. Unlike AUTOMOC's
# output, that is neither a unit to compile nor a file that clang-tidy reports on.
function(pb_moc target)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/moc/${name}.moc)
    qt_generate_moc(${file} ${output} TARGET ${target})
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc)
endfunction()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)

pb_library(pb_board_cell SOURCES cell/sudoku_cell.cpp LINKS Qt6::Widgets)
pb_moc(pb_board_cell cell/sudoku_cell.hpp)

add_library(sudoku-cell-designer MODULE cell/designer_plugin.cpp)
pb_moc(sudoku-cell-designer cell/designer_plugin.cpp)
target_link_libraries(sudoku-cell-designer PRIVATE pb_board_cell Qt6::UiPlugin)
set_target_properties(sudoku-cell-designer PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/qt6/designer)

pb_library(pb_board
  SOURCES game/puzzle_file.cpp game/save_slot.cpp game/saved_game.cpp game/solver.cpp
          window/board_view.cpp window/main_window.cpp window/main_window_layout.cpp
          window/picker.cpp window/plain_text.cpp window/theme.cpp
  LINKS pb_board_cell pb_host pb_sudoku_game)
# It waits for a person, so optimising it would only slow the build.
target_compile_options(pb_board PRIVATE -O0)

add_executable(puzzlebench-board main.cpp)
target_link_libraries(puzzlebench-board PRIVATE pb_board pb_version)
add_dependencies(puzzlebench-board sudoku-lanes)

if(BUILD_TESTING)
  set(suites cell files play saving)
  list(TRANSFORM suites REPLACE ".+" "tests/\\0_test.cpp" OUTPUT_VARIABLE suite_sources)
  add_executable(board_test ${suite_sources} tests/main.cpp tests/player.cpp)
  pb_moc(board_test ${suite_sources})
  target_link_libraries(board_test PRIVATE pb_board Qt6::Test Qt6::UiPlugin)
  target_compile_options(board_test PRIVATE -O0)
  target_compile_definitions(board_test PRIVATE
    "DESIGNER_PLUGIN=\"$<TARGET_FILE:sudoku-cell-designer>\""
    "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures\"")
  set_target_properties(board_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(board_test sudoku-cell-designer sudoku-lanes)
  foreach(suite IN LISTS suites)
    add_test(NAME board.${suite} COMMAND board_test ${suite})
    set_tests_properties(board.${suite} PROPERTIES LABELS board TIMEOUT 300)
  endforeach()
endif()

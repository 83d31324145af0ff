# The few kinds of target that the tree is made of.

# Each later target of this folder is compiled, and linted, as one unit. Where headers outweigh the
# sources that is several times quicker; the price is that file-local names must differ.
macro(pb_compile_targets_whole)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endmacro()

# pb_library(NAME SOURCES file... [LINKS target...])
function(pb_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
endfunction()

# pb_plugin(NAME DIRECTORY dir SOURCES file... [LINKS target...]) builds dir/NAME.so.
function(pb_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SOURCES;LINKS")
  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE pb_sdk ${arg_LINKS})
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${arg_DIRECTORY})
endfunction()

# pb_strategy(SOURCES file... [LINKS target...]), called in strategies/PUZZLE/NAME, builds and
# installs the bundled plugin PUZZLE-NAME.so, which may use the puzzle's model.
function(pb_strategy)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  cmake_path(GET parent FILENAME puzzle)
  pb_plugin(${puzzle}-${name} DIRECTORY ${PUZZLEBENCH_PLUGIN_DIR} ${ARGN})
  if(TARGET pb_${puzzle}_model)
    target_link_libraries(${puzzle}-${name} PRIVATE pb_${puzzle}_model)
  endif()
  add_dependencies(strategies ${puzzle}-${name})
  install(TARGETS ${puzzle}-${name} DESTINATION lib/puzzlebench)
endfunction()

# pb_test(NAME SOURCES file... [LINKS target...]) builds a GoogleTest program.
function(pb_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  pb_compile_targets_whole()
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${arg_LINKS})
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  include(GoogleTest)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

# Adds every folder that matches the pattern and has a CMakeLists.txt; lists them in `found`.
function(pb_add_folders pattern found)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${pattern}/CMakeLists.txt)
  list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "")
  foreach(folder IN LISTS lists)
    add_subdirectory(${folder})
  endforeach()
  set(${found} ${lists} PARENT_SCOPE)
endfunction()

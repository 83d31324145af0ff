# find_package(puzzlebench) gives
#   puzzlebench::sdk                        the plugin headers
#   puzzlebench::puzzlebench                the program, for add_test()
#   puzzlebench_add_plugin(NAME SOURCE...)  builds NAME.so, optimised unless a build type is chosen
include(${CMAKE_CURRENT_LIST_DIR}/puzzlebench-targets.cmake)

function(puzzlebench_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE puzzlebench::sdk)
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O2>)
  set_target_properties(${name} PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 20)
endfunction()

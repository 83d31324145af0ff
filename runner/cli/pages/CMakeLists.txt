# The manual page and bash completion, written to pages/ from the command line's own definitions.
# From there the program finds the bundled plugins, as puzzlebench does from bin/.
set(folder ${PROJECT_BINARY_DIR}/pages)
add_executable(write-pages completion_table.cpp main.cpp manual_page.cpp)
target_link_libraries(write-pages PRIVATE pb_cli)
set_target_properties(write-pages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})

string(TIMESTAMP date %Y-%m-%d UTC)  # SOURCE_DATE_EPOCH sets it, for a reproducible build.
set(pages ${folder}/puzzlebench.1 ${folder}/puzzlebench)
file(GLOB plugins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/strategies/*/*/CMakeLists.txt)
add_custom_command(OUTPUT ${pages}
  COMMAND write-pages ${PROJECT_VERSION} ${date} ${CMAKE_CURRENT_SOURCE_DIR}/complete.bash ${pages}
  DEPENDS write-pages complete.bash strategies ${plugins}
  VERBATIM)
add_custom_target(pages DEPENDS ${pages})

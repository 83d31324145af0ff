# Debian's libcadical-dev has a static library and neither a CMake nor a pkg-config file.
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

add_library(pb_cadical INTERFACE)
target_include_directories(pb_cadical SYSTEM INTERFACE ${CADICAL_INCLUDE_DIR})
target_link_libraries(pb_cadical INTERFACE pb_sdk ${CADICAL_LIBRARY})

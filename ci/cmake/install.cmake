# What `cmake --install` copies, besides the plugins, which pb_strategy() names. The folders are
# fixed, because the programs find their parts by relative paths (core/host/locations.cpp).
include(CMakePackageConfigHelpers)

install(TARGETS puzzlebench EXPORT puzzlebench-targets DESTINATION bin)
install(TARGETS puzzlebench-micro puzzlebench-worker DESTINATION libexec)
install(PROGRAMS ci/puzzlebench-slurm DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/pages/puzzlebench.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/pages/puzzlebench DESTINATION share/bash-completion/completions)

install(DIRECTORY corpora puzzles strategies/examples DESTINATION share/puzzlebench)

# The manual, and all that it links to, lie as they do in the checkout.
install(FILES README.md CHANGELOG.md LICENSE action.yml DESTINATION share/doc/puzzlebench)
install(DIRECTORY docs DESTINATION share/doc/puzzlebench)
install(DIRECTORY ci/examples DESTINATION share/doc/puzzlebench/ci)
install(DIRECTORY results/published results/schema DESTINATION share/doc/puzzlebench/results)
install(FILES LICENSE DESTINATION share/doc/puzzlebench RENAME copyright)

# Parts of these packages are built into our files, so their licences go along.
foreach(package IN ITEMS libcadical-dev libcli11-dev libhwy-dev libjs-chart.js nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION share/doc/puzzlebench/third-party RENAME ${package} OPTIONAL)
endforeach()

install(FILES core/abi/plugin.h DESTINATION include/puzzlebench/core/abi)
install(FILES core/sdk/strategy.hpp DESTINATION include/puzzlebench/core/sdk)

set_target_properties(pb_sdk PROPERTIES EXPORT_NAME sdk)
install(TARGETS pb_sdk EXPORT puzzlebench-targets)
install(EXPORT puzzlebench-targets NAMESPACE puzzlebench:: DESTINATION lib/cmake/puzzlebench)
write_basic_package_version_file(puzzlebench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ci/cmake/puzzlebench-config.cmake ${PROJECT_BINARY_DIR}/puzzlebench-config-version.cmake
  DESTINATION lib/cmake/puzzlebench)

if(TARGET puzzlebench-board)
  install(TARGETS puzzlebench-board DESTINATION bin COMPONENT board)
  # Under the prefix /usr, this is where Debian's Qt Designer looks.
  install(TARGETS sudoku-cell-designer
    DESTINATION lib/${CMAKE_LIBRARY_ARCHITECTURE}/qt6/plugins/designer COMPONENT board)
  install(FILES LICENSE DESTINATION share/doc/puzzlebench-board RENAME copyright COMPONENT board)
endif()

if(BUILD_TESTING)
  add_test(NAME installation COMMAND ${PROJECT_SOURCE_DIR}/ci/test-installation ${PROJECT_BINARY_DIR})
  set_tests_properties(installation PROPERTIES TIMEOUT 300
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
  include(ci/cmake/manual-tests.cmake)
endif()

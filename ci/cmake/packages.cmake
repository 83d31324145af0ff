# A Debian package for each component, so that a server or a cluster node needs no Qt.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The puzzlebench authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Benchmarking harness for puzzle solvers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the packager's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_HARNESS_PACKAGE_NAME puzzlebench)
set(CPACK_DEBIAN_HARNESS_PACKAGE_SECTION devel)
# It is loaded only when a file needs it, so no linker records it.
set(CPACK_DEBIAN_HARNESS_PACKAGE_DEPENDS "libarchive13 | libarchive13t64")
set(CPACK_DEBIAN_HARNESS_PACKAGE_SUGGESTS "gnuplot-nox | gnuplot")  # For `report --figures`.
set(CPACK_DEBIAN_HARNESS_DESCRIPTION
  "Solves corpora in parallel, cross-checks the answers and reports timings.")

# The board loads a bundled plugin, and Qt loads its display drivers: no linker records either.
set(CPACK_DEBIAN_BOARD_PACKAGE_DEPENDS "puzzlebench (= ${PROJECT_VERSION}), qt6-qpa-plugins")
set(CPACK_DEBIAN_BOARD_PACKAGE_SECTION games)
set(CPACK_DEBIAN_BOARD_DESCRIPTION "The desktop Sudoku board, and its cell widget for Qt Designer.")

include(CPack)

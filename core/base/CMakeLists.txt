pb_compile_targets_whole()

pb_library(pb_base
  SOURCES family.cpp files.cpp hash.cpp input_error.cpp input_file.cpp instance_list.cpp
          instance_reader.cpp line_reader.cpp numbers.cpp placeholders.cpp spawn.cpp
          text_grid.cpp unpacker.cpp
  LINKS fmt::fmt PkgConfig::xxhash ${CMAKE_DL_LIBS})

# libarchive and zlib are loaded when a file needs them, and not linked.
find_package(ZLIB REQUIRED)
cmake_path(GET LibArchive_LIBRARY PARENT_PATH libarchive_folder)
target_compile_definitions(pb_base PRIVATE LIBARCHIVE_FOLDER="${libarchive_folder}")
target_include_directories(pb_base SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})

pb_test(base_test SOURCES tests/reader_test.cpp tests/wording_test.cpp
  LINKS pb_base)

pb_compile_targets_whole()

pb_library(pb_base
  SOURCES answer_text.cpp family.cpp files.cpp hash.cpp input_error.cpp instance_list.cpp
          instance_reader.cpp line_reader.cpp numbers.cpp spawn.cpp text_grid.cpp
  LINKS fmt::fmt PkgConfig::xxhash)

pb_test(base_test SOURCES tests/answer_text_test.cpp tests/reader_test.cpp tests/wording_test.cpp
  LINKS pb_base)

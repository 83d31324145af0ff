pb_library(pb_base
  SOURCES family.cpp input_error.cpp instance_list.cpp instance_reader.cpp line_reader.cpp
          numbers.cpp text_grid.cpp
  LINKS fmt::fmt)

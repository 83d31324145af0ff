pb_library(pb_host SOURCES loaded_plugin.cpp locations.cpp LINKS ${CMAKE_DL_LIBS})

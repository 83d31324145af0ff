pb_strategy(SOURCES exec.cpp program.cpp LINKS pb_base)

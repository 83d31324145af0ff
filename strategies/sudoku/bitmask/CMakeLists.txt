pb_compile_targets_whole()

pb_strategy(SOURCES any_size.cpp band_counter.cpp bitmask.cpp board.cpp)

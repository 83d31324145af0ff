pb_compile_targets_whole()

pb_strategy(SOURCES bitmask.cpp board.cpp)

pb_strategy(SOURCES bitmask.cpp board.cpp)

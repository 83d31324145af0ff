pb_strategy(SOURCES bitmask.cpp bitboard.cpp)

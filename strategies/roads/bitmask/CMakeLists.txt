pb_strategy(SOURCES bitmask.cpp lanes.cpp sweeps.cpp LINKS pb_simd)

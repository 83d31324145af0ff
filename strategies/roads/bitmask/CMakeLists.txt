pb_strategy(SOURCES bitmask.cpp chains.cpp lanes.cpp sweeps.cpp LINKS pb_simd)

pb_strategy(SOURCES naive.cpp)

pb_strategy(SOURCES queue.cpp)

pb_strategy(SOURCES sat.cpp LINKS pb_cadical)

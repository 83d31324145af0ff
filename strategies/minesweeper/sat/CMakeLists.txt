pb_strategy(SOURCES sat.cpp balance.cpp cardinality.cpp problem.cpp LINKS pb_cadical)

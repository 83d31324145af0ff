pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)
pb_strategy(SOURCES naive.cpp tally.cpp LINKS PkgConfig::gmpxx)

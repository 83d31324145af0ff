pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)
pb_compile_targets_whole()

pb_strategy(SOURCES naive.cpp tally.cpp LINKS PkgConfig::gmpxx)

pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pb_compile_targets_whole()

pb_strategy(SOURCES convention.cpp exec.cpp input_layout.cpp invocation.cpp program.cpp
  LINKS pb_answers pb_puzzles PkgConfig::re2)

# Runs a Python function as a program.
configure_file(python_driver.py ${PUZZLEBENCH_PLUGIN_DIR}/python_driver.py COPYONLY)
install(FILES python_driver.py DESTINATION lib/puzzlebench)

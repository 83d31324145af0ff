pb_compile_targets_whole()

pb_library(pb_answers
  SOURCES answer_reader.cpp free_answers.cpp grid_finder.cpp lines.cpp numbers_in_words.cpp owners.cpp
  LINKS pb_base)

pb_test(answers_test SOURCES tests/answer_reader_test.cpp LINKS pb_answers pb_puzzles)

pb_compile_targets_whole()

pb_library(pb_sudoku_game SOURCES advice.cpp game.cpp levels.cpp LINKS pb_sudoku)

pb_test(sudoku_game_test SOURCES tests/game_test.cpp LINKS pb_sudoku_game)

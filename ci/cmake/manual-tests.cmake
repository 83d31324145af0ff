# The manual's links in the checkout; ci/test-installation checks those of an installed copy.
add_test(NAME manual.links COMMAND ${PROJECT_SOURCE_DIR}/ci/test-links ${PROJECT_SOURCE_DIR})

# pb_test_page(PAGE [--given COMMAND]...) types the commands of a page, as ci/test-manual describes.
function(pb_test_page page)
  cmake_path(GET page STEM name)
  add_test(NAME manual.${name} COMMAND
    ${PROJECT_SOURCE_DIR}/ci/test-manual ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/${page} ${ARGN})
  set_tests_properties(manual.${name} PROPERTIES TIMEOUT 900)
endfunction()

pb_test_page(docs/tutorial.md)

# The solver is new since main, so the gate judges only its answers, and no load can sway it.
pb_test_page(README.md
  --given "git init --quiet --initial-branch=main mine && cd mine"
  --given "git commit --quiet --allow-empty -m Begin"
  --given "sed '/17 givens/,+1d' '${PROJECT_SOURCE_DIR}/strategies/examples/tutorial.py' >solver.py")

foreach(page IN ITEMS formats minesweeper roads sudoku verdicts)
  pb_test_page(docs/${page}.md --given "ci/install ~/.local && PATH=~/.local/bin:$PATH")
endforeach()

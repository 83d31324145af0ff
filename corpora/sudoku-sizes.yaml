# Sudoku from 4x4 to 36x36. A strategy is left out where it is hopeless. These corpora stand apart
# from the others, which a solver for 9x9 alone can run.
limits: {time: 5s}

corpora:
  - name: sudoku-corner-cases
    puzzle: sudoku
    files: [sudoku/corner-cases-6x6.txt, sudoku/corner-cases-16x16.txt]
    task: count
    strategies: &strong [bitmask, lanes, sat]
  - name: sudoku-6-minimal
    puzzle: sudoku
    generate: {family: minimal, size: 6, count: 32768, seed: 107}
    task: count
  - name: sudoku-12-minimal
    puzzle: sudoku
    generate: {family: minimal, size: 12, count: 1024, seed: 108}
    task: count
    strategies: *strong
  - name: sudoku-16-minimal
    puzzle: sudoku
    generate: {family: minimal, size: 16, count: 128, seed: 109}
    task: count
    strategies: *strong
  - name: sudoku-25-unique
    puzzle: sudoku
    generate: {family: unique, size: 25, givens: 47, count: 32, seed: 110}
    task: count
    strategies: [lanes, sat]
  # A sweep across the share of givens at which random grids are hardest.
  - name: sudoku-25-random
    puzzle: sudoku
    generate: {family: random, size: 25, givens: [35, 40, 45, 50, 55], count: 50, seed: 111}
    strategies: [lanes, sat]
  - name: sudoku-36-random
    puzzle: sudoku
    generate: {family: random, size: 36, givens: 45, count: 32, seed: 112}
    strategies: [lanes]

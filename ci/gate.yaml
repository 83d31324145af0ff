# What ci/gate times: every bundled strategy, on corpora small enough to be timed whole, and large
# enough that the fastest strategy's time is more than noise.
limits: {time: 5s}

corpora:
  - name: sudoku-easy
    puzzle: sudoku
    generate: {family: easy, count: 32768, seed: 1}
    strategies: [bitmask, lanes]
  - name: sudoku-hard
    puzzle: sudoku
    generate: {family: hard, count: 512, seed: 2}
    task: count
    strategies: [bitmask, lanes]
  - name: sudoku-few
    puzzle: sudoku
    generate: {family: easy, count: 48, seed: 3}
    strategies: [naive, sat]

  - name: mines-expert
    puzzle: minesweeper
    generate: {family: expert, count: 2000, seed: 4}
    strategies: [bitmask, frontier]
  - name: mines-wide
    puzzle: minesweeper
    generate: {family: scatter, size: 50x50, count: 4, seed: 5}
    strategies: [frontier, sat]
  - name: mines-probabilities
    puzzle: minesweeper
    generate: {family: small, count: 2000, seed: 6}
    task: probabilities

  - name: roads-city
    puzzle: roads
    generate: {family: city, count: 8192, seed: 7}
  - name: roads-maze
    puzzle: roads
    generate: {family: braid, size: 201x201, count: 16, seed: 8}
    strategies: [queue, bitmask]

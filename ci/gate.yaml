# What ci/gate times: every bundled strategy, on corpora small enough to be timed whole, and large
# enough that the fastest strategy's time is more than noise.
limits: {time: 5s}

strategies:
  minesweeper-bitmask:
    plugin: ../build/gate/lib/puzzlebench/minesweeper-bitmask.so
    build: &build
      - sh
      - -c
      - cmake -S .. -B ../build/gate -G Ninja -DBUILD_TESTING=OFF && ninja -C ../build/gate strategies
  minesweeper-components:
    plugin: ../build/gate/lib/puzzlebench/minesweeper-components.so
    build: *build
  minesweeper-frontier:
    plugin: ../build/gate/lib/puzzlebench/minesweeper-frontier.so
    build: *build
  minesweeper-naive:
    plugin: ../build/gate/lib/puzzlebench/minesweeper-naive.so
    build: *build
  minesweeper-sat:
    plugin: ../build/gate/lib/puzzlebench/minesweeper-sat.so
    build: *build
  roads-bitmask:
    plugin: ../build/gate/lib/puzzlebench/roads-bitmask.so
    build: *build
  roads-naive:
    plugin: ../build/gate/lib/puzzlebench/roads-naive.so
    build: *build
  roads-queue:
    plugin: ../build/gate/lib/puzzlebench/roads-queue.so
    build: *build
  sudoku-bitmask:
    plugin: ../build/gate/lib/puzzlebench/sudoku-bitmask.so
    build: *build
  sudoku-lanes:
    plugin: ../build/gate/lib/puzzlebench/sudoku-lanes.so
    build: *build
  sudoku-naive:
    plugin: ../build/gate/lib/puzzlebench/sudoku-naive.so
    build: *build
  sudoku-sat:
    plugin: ../build/gate/lib/puzzlebench/sudoku-sat.so
    build: *build

corpora:
  - name: sudoku-easy
    puzzle: sudoku
    generate: {family: easy, count: 32768, seed: 1}
    strategies: [sudoku-bitmask, sudoku-lanes]
  - name: sudoku-hard
    puzzle: sudoku
    generate: {family: hard, count: 512, seed: 2}
    task: count
    strategies: [sudoku-bitmask, sudoku-lanes]
  - name: sudoku-few
    puzzle: sudoku
    generate: {family: easy, count: 48, seed: 3}
    strategies: [sudoku-naive, sudoku-sat]

  - name: mines-expert
    puzzle: minesweeper
    generate: {family: expert, count: 2000, seed: 4}
    strategies: [minesweeper-bitmask, minesweeper-frontier]
  - name: mines-wide
    puzzle: minesweeper
    generate: {family: scatter, size: 50x50, count: 4, seed: 5}
    strategies: [minesweeper-frontier, minesweeper-sat]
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
    strategies: [roads-queue, roads-bitmask]

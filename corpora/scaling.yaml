# How our strategies' times grow with the size of an instance. docs/studies.md shows the result.
limits: {time: 1s}

corpora:
  - name: mazes
    puzzle: roads
    generate:
      {family: braid, count: 4, size: [33x33, 65x65, 129x129, 257x257, 513x513, 1025x1025]}
  - name: minefields
    puzzle: minesweeper
    generate: {family: scatter, count: 4, size: [8x8, 16x16, 32x32, 64x64, 128x128, 256x256]}
    strategies: [naive, bitmask, frontier, sat]
    may_time_out: [naive, bitmask, sat]

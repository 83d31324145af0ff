# N-Queens completion. Run it with: puzzlebench run bench.yaml
puzzles:
  queens: {python: queens.py, records: lines, reference: rows, easiest: "."}

strategies:
  rows: {python: "queens_solvers.py:by_rows"}
  tightest: {python: "queens_solvers.py:tightest_first"}

corpora:
  - {name: boards, puzzle: queens, generate: {count: 50, n: [8, 10], placed: 3}}

# Boolean satisfiability, with the solvers of Debian's packages cadical, minisat and picosat.
puzzles:
  cnf:
    check: [awk, -f, check_model.awk, "{input}", "{answer}"]
    python: formulas.py
    records: files
    no_solution: [s UNSATISFIABLE, UNSAT]
    reference: cadical
    easiest: "p cnf 1 1\n1 0\n"

strategies:
  cadical: {command: [cadical, -q, "{input}"], statuses: [10, 20]}
  minisat: {command: [minisat, "{input}", "{output}"], statuses: [10, 20]}
  picosat: {command: [picosat, "{input}"], statuses: [10, 20]}

corpora:
  # Random 3-SAT is hardest at about 4.26 clauses for each variable, where half have a solution.
  - {name: peak, puzzle: cnf, generate: {count: 20, variables: 150, ratio: [3.8, 4.26, 4.7]}}

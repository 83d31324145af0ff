"""A Sudoku solver as a function. In a manifest: `python: solver.py:solve`."""
from typing import Optional

PEERS = [[j for j in range(81) if i // 9 == j // 9 or i % 9 == j % 9
          or (i // 27, i % 9 // 3) == (j // 27, j % 9 // 3)] for i in range(81)]


def solve(grid: str) -> Optional[str]:
    if any(grid[i] == grid[j] != "." for i in range(81) for j in PEERS[i] if j < i):
        return None
    free = {i: set("123456789") - {grid[j] for j in PEERS[i]} for i in range(81) if grid[i] == "."}
    if not free:
        return grid
    cell = min(free, key=lambda i: len(free[i]))
    tries = (solve(grid[:cell] + digit + grid[cell + 1:]) for digit in sorted(free[cell]))
    return next(filter(None, tries), None)

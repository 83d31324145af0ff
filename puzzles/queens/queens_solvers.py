"""Two solvers that share no search, so that each can confirm the other's "no solution"."""
from typing import Optional


def by_rows(instance: str) -> Optional[list[int]]:
    """Backtracks from the top row down."""
    given = instance.split()

    def extend(queens: list[int]) -> Optional[list[int]]:
        row = len(queens)
        if row == len(given):
            return queens
        for column in range(1, len(given) + 1) if given[row] == "." else [int(given[row])]:
            if all(abs(column - taken) not in (0, row - above)
                   for above, taken in enumerate(queens)):
                if solution := extend(queens + [column]):
                    return solution
        return None

    return extend([])


def tightest_first(instance: str) -> Optional[list[int]]:
    """Keeps the free columns of each row, and fills the row that has the fewest."""
    given = instance.split()

    def fill(free: dict[int, set[int]]) -> Optional[dict[int, int]]:
        if not free:
            return {}
        row = min(free, key=lambda other: len(free[other]))
        for column in sorted(free[row]):
            rest = fill({other: columns - {column, column + other - row, column - other + row}
                         for other, columns in free.items() if other != row})
            if rest is not None:
                return {row: column, **rest}
        return None

    queens = fill({row: set(range(1, len(given) + 1)) if word == "." else {int(word)}
                   for row, word in enumerate(given)})
    return None if queens is None else [queens[row] for row in range(len(given))]

"""N-Queens completion: put a queen in each row, so that none attacks another.

An instance has a word for each row: the column of its queen, from 1, or "." if it has none yet. An
answer is the same, with a queen in every row.
"""
from itertools import combinations
from random import Random
from typing import Iterator, Optional


def check(instance: str, answer: str) -> Optional[str]:
    given, placed = instance.split(), answer.split()
    columns = [str(column + 1) for column in range(len(given))]
    if sorted(placed) != sorted(columns):
        return f"expected each column from 1 to {len(given)} once"
    for row, word in enumerate(given):
        if word not in (".", placed[row]):
            return f"the queen of row {row + 1} has been moved"
    for upper, lower in combinations(range(len(placed)), 2):
        if abs(int(placed[upper]) - int(placed[lower])) == lower - upper:
            return f"the queens of rows {upper + 1} and {lower + 1} share a diagonal"
    return None


def generate(random: Random, n: int = 8, placed: int = 2) -> str:
    """No two of the queens attack each other, but they may leave no room for the rest."""
    queens: dict[int, int] = {}
    for row in random.sample(range(n), placed):
        free = [column for column in range(1, n + 1)
                if all(abs(column - taken) not in (0, abs(row - other))
                       for other, taken in queens.items())]
        if free:
            queens[row] = random.choice(free)
    return " ".join(str(queens.get(row, ".")) for row in range(n))


def isomorph(instance: str, random: Random) -> str:
    """Mirrors the board in either direction, or both."""
    words = instance.split()[::random.choice([1, -1])]
    if random.random() < 0.5:
        words = [word if word == "." else str(len(words) + 1 - int(word)) for word in words]
    return " ".join(words)


def simpler(instance: str) -> Iterator[str]:
    """Takes away the last row and column, or one queen."""
    words = instance.split()
    yield " ".join("." if word == str(len(words)) else word for word in words[:-1])
    for row in range(len(words)):
        yield " ".join(words[:row] + ["."] + words[row + 1:])

"""The tutorial's Sudoku solver. It has a bug on purpose, which the tutorial finds and mends.

A move puts a digit in a cell. There are 729, and a set of them is an integer with a bit for each.
"""
import sys
from functools import cache


def rules_of(move: int) -> set[int]:
    """Each rule is nine moves, of which a solution makes exactly one."""
    row, column, digit = move // 81, move // 9 % 9, move % 9
    corner = row // 3 * 27 + column // 3 * 3
    box = [corner + 9 * down + across for down in range(3) for across in range(3)]
    units = [range(9 * row, 9 * row + 9), range(column, 81, 9), box]
    same_cell = 0b111111111 << (move - digit)
    return {same_cell} | {sum(1 << (9 * cell + digit) for cell in unit) for unit in units}


RULES = [rules_of(move) for move in range(729)]
ALL_RULES = sorted({rule for rules in RULES for rule in rules})


@cache
def rivals_of(move: int) -> int:
    """The moves that share a rule with this one."""
    return sum(1 << other for other in range(729) if RULES[other] & RULES[move])


def search(allowed: int, rules: list[int], made: int) -> int:
    """Returns all moves of a solution, or 0."""
    rules = [rule for rule in rules if not rule & made]
    if not rules:
        return made
    choices = min((rule & allowed for rule in rules), key=int.bit_count)
    while choices:
        move = choices.bit_length() - 1
        choices ^= 1 << move
        if solution := search(allowed & ~rivals_of(move), rules, made | 1 << move):
            return solution
    return 0


def solve(grid: str) -> str:
    if grid.count(".") > 64:  # A Sudoku needs 17 givens.
        return "no solution"
    allowed, made = (1 << 729) - 1, 0
    for move in (9 * cell + int(given) - 1 for cell, given in enumerate(grid) if given != "."):
        allowed &= ~rivals_of(move)
        made |= 1 << move
    solution = search(allowed, ALL_RULES, made)
    return "".join(str(m % 9 + 1) for m in range(729) if solution >> m & 1) or "no solution"


for line in sys.stdin:
    print(solve(line.strip()), flush=True)

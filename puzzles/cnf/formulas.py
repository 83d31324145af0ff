"""Makes, shuffles and simplifies formulas in DIMACS CNF."""
from random import Random
from typing import Iterator

Clauses = list[list[int]]


def read(text: str) -> Clauses:
    lines = [line for line in text.split("\n%")[0].splitlines() if line[:1] not in "cp"]
    clauses: Clauses = [[]]
    for literal in map(int, " ".join(lines).split()):
        if literal:
            clauses[-1].append(literal)
        else:
            clauses.append([])
    return clauses if clauses[-1] else clauses[:-1]


def highest_variable(clauses: Clauses) -> int:
    return max((abs(literal) for clause in clauses for literal in clause), default=0)


def write(clauses: Clauses) -> str:
    lines = [" ".join(map(str, clause + [0])) + "\n" for clause in clauses]
    return f"p cnf {highest_variable(clauses)} {len(clauses)}\n" + "".join(lines)


def generate(random: Random, variables: int = 100, ratio: float = 4.26) -> str:
    """Each clause has three different variables, each of which is negated by the toss of a coin."""
    return write([[variable * random.choice([1, -1])
                   for variable in random.sample(range(1, variables + 1), 3)]
                  for _ in range(round(ratio * variables))])


def isomorph(instance: str, random: Random) -> str:
    """Renames and negates the variables, and reorders the clauses."""
    clauses = read(instance)
    count = highest_variable(clauses)
    names = [name * random.choice([1, -1]) for name in random.sample(range(1, count + 1), count)]
    random.shuffle(clauses)
    return write([[names[abs(literal) - 1] * (1 if literal > 0 else -1) for literal in clause]
                  for clause in clauses])


def simpler(instance: str) -> Iterator[str]:
    """Drops ever fewer clauses."""
    clauses = read(instance)
    size = len(clauses) // 2
    while size > 0:
        for start in range(0, len(clauses), size):
            yield write(clauses[:start] + clauses[start + size:])
        size //= 2

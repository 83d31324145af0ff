"""usage: python3 python_driver.py FILE FUNCTION

Calls the function on each instance of standard input, and prints what it returns. A blank line
follows each instance, and each answer.
"""
import importlib.machinery
import importlib.util
import os
import sys
from typing import Any, Callable, List


def load(path: str, name: str) -> Callable[[str], Any]:
    """Imports the file as Python would from its own folder, so that its tests do not start."""
    folder, file_name = os.path.split(os.path.abspath(path))
    parts = [os.path.splitext(file_name)[0]]
    sys.path[0] = folder
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        parts.insert(0, package)
    sys.path.insert(0, folder)
    loader = importlib.machinery.SourceFileLoader(".".join(parts), path)
    spec = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    assert spec is not None
    found: Any = importlib.util.module_from_spec(spec)
    sys.modules[loader.name] = found
    sys.argv = [path]
    loader.exec_module(found)
    for attribute in name.split("."):
        found = getattr(found, attribute, None)
    if not callable(found):
        sys.exit(f"{path} has no function {name}")
    function: Callable[[str], Any] = found
    return function


def text_of(answer: Any) -> str:
    """Takes text, a count, cells, rows of cells, or a dictionary from the cells' names."""
    if isinstance(answer, str):
        return answer
    if answer is None or answer is False:
        return "0"
    if hasattr(answer, "tolist"):
        return text_of(answer.tolist())
    if isinstance(answer, dict):
        answer = [answer[name] for name in sorted(answer)]
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    parts = [text_of(part) for part in answer]
    are_rows = any(len(part) > 2 for part in parts) and not isinstance(answer[0], float)
    return ("\n" if are_rows else " ").join(parts)


def main() -> None:
    # What the solver prints is no answer, and what it reads is no instance.
    instances = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.dont_write_bytecode = True
    solve = load(sys.argv[1], sys.argv[2])
    lines: List[str] = []
    for line in instances:
        if line != "\n":
            lines.append(line)
        elif lines:
            answer = text_of(solve(lines[0][:-1] if len(lines) == 1 else "".join(lines)))
            answers.write(answer + "\n\n")
            answers.flush()
            lines.clear()


main()

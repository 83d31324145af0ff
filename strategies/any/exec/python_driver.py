"""usage: python3 python_driver.py FILE FUNCTION [lists|array BLANK IN_PLACE]
       python3 python_driver.py FILE --rules DESCRIPTOR

The first form calls the function on each instance of standard input, and prints what it returns. A
blank line follows each instance, and each answer. For a puzzle from outside, each is instead one
escaped line, and an answer is '=' and its text, or '-' for no solution. With the last
three arguments, an instance is rows of cells with commas between, and the function gets a board.

The second serves a puzzle's rules on the socket that is its standard input. A request is a count,
and then that many lines, each the name of a method of Rules and its escaped arguments, with tabs
between. Each gets a line as above, or '!' and a fault. The file DESCRIPTOR counts the calls begun.
"""
import importlib.machinery
import importlib.util
import os
import sys
from typing import Any, Callable, Dict, Iterator, List, Optional, TextIO

ESCAPES = [("\\", "\\b"), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")]


def escaped(text: str) -> str:
    for plain, escape in ESCAPES:
        text = text.replace(plain, escape)
    return text


def unescaped(text: str) -> str:
    if "\\" in text:
        for plain, escape in reversed(ESCAPES):
            text = text.replace(escape, plain)
    return text


def line_of(result: Optional[str]) -> str:
    return "-\n" if result is None else f"={escaped(result)}\n"


def load(path: str) -> Any:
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
    return found


def as_method(owner: type, method: Callable[..., Any]) -> Callable[[Any], Any]:
    """Each call gets a new object, so that nothing is left from the last instance."""
    return lambda instance: method(owner(), instance)


def load_function(path: str, name: str) -> Callable[[Any], Any]:
    found = load(path)
    for attribute in name.split("."):
        owner, found = found, getattr(found, attribute, None)
    if not callable(found):
        sys.exit(f"{path} has no function {name}")
    function: Callable[..., Any] = found
    code = getattr(function, "__code__", None)
    if isinstance(owner, type) and code and code.co_varnames[:1] == ("self",):
        return as_method(owner, function)
    return function


def text_of(answer: Any, has_rows: bool = False) -> str:
    """Takes text, a count, cells, rows, solutions, or a dictionary from the cells' names."""
    if isinstance(answer, (str, bytes)):
        return answer if isinstance(answer, str) else answer.decode()
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, dict):
        answer = [answer[name] for name in sorted(answer)]
    if answer is None or answer is False or answer in ([], ()):
        return "0"
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    parts = [text_of(part) for part in answer]
    if isinstance(answer[0], str):
        are_rows = has_rows or any(len(part) > 2 for part in parts)
    else:
        are_rows = hasattr(answer[0], "__len__")
    return ("\n" if are_rows else " ").join(parts)


def listed(items: Iterator[Any], instance: str) -> List[Any]:
    """A generator of whole solutions may go on for ever, so it is stopped at the task's limit."""
    limit = int(os.environ.get("PUZZLEBENCH_LIMIT", 1))
    found = []
    for item in items:
        found.append(item)
        if len(found) >= limit and 2 * len(text_of(item)) > len(instance):
            break
    return found


class Cells(Dict[str, Any]):
    """From a cell's text to what the function gets. Digits are numbers, unless a blank is text."""

    def __init__(self, blank: str) -> None:
        self.are_numbers = blank == "None" or blank.lstrip("-").isdecimal()
        if self.are_numbers:
            self[blank] = None if blank == "None" else int(blank)

    def __missing__(self, text: str) -> Any:
        self[text] = int(text) if self.are_numbers and text.isdecimal() else text
        return self[text]


def on_boards(solve: Callable[[Any], Any], layout: str, blank: str,
              in_place: str) -> Callable[[str], Any]:
    """True says that the board holds the answer. So does None, from a function that is declared to
    work in place, unless a blank is left."""
    cell_of = Cells(blank).__getitem__
    make_board = importlib.import_module("numpy").array if layout == "array" else list

    def solve_text(instance: str) -> Any:
        board = make_board([list(map(cell_of, row.split(","))) for row in instance.splitlines()])
        answer = solve(board)
        if hasattr(answer, "__next__"):
            return map(text_of, answer)  # It may yield the same board each time.
        if hasattr(answer, "tolist"):
            answer = answer.tolist()
        if answer is None and in_place == "true":
            answer = not any(cell_of(blank) in row for row in board)
        return board if answer is True else answer

    return solve_text


def free_text_of(answer: Any) -> str:
    """Takes text, a number, a sequence of either, or a sequence of rows."""
    if isinstance(answer, str):
        return answer
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, (set, range)) or hasattr(answer, "__next__"):
        answer = list(answer)
    if not isinstance(answer, (list, tuple)):
        return str(answer)
    are_rows = any(isinstance(part, (list, tuple)) for part in answer)
    return ("\n" if are_rows else " ").join(map(free_text_of, answer))


def solve_blocks(solve: Callable[[str], Any], instances: TextIO, answers: TextIO) -> None:
    lines: List[str] = []
    for line in instances:
        if line != "\n":
            lines.append(line)
        elif lines:
            instance = lines[0][:-1] if len(lines) == 1 else "".join(lines)
            answer = solve(instance)
            if hasattr(answer, "__next__"):
                answer = listed(answer, instance)
            answers.write(text_of(answer, len(lines) > 1) + "\n\n")
            answers.flush()
            lines.clear()


def solve_escaped(solve: Callable[[str], Any], instances: TextIO, answers: TextIO) -> None:
    for line in instances:
        answer = solve(unescaped(line[:-1]))
        answers.write(line_of(None if answer is None else free_text_of(answer)))
        answers.flush()


class BrokenProtocol(Exception):
    pass


def expect_text(function: str, result: Any) -> str:
    if not isinstance(result, str):
        raise BrokenProtocol(f"got {result!r:.100} from {function}(), which must return text")
    return result


class Rules:
    """Its imports are late, as a solver's start is timed."""

    def __init__(self, path: str) -> None:
        import inspect
        import random

        self.random = random.Random
        members = vars(load(path))
        self.functions = {name: value for name, value in members.items() if callable(value)}
        self.families: Dict[str, Any] = {}
        self.options: Dict[str, Dict[str, Any]] = {}
        for name, function in self.functions.items():
            if name != "generate" and not name.startswith("generate_"):
                continue
            family = name[len("generate_"):] or "random"
            options = list(inspect.signature(function).parameters.values())[1:]
            self.families[family] = function
            self.options[family] = {option.name: option.default for option in options}
        self.simplified = ""
        self.found: List[str] = []
        self.candidates: Iterator[Any] = iter(())

    def describe(self) -> str:
        import json

        for options in self.options.values():
            for name, default in options.items():
                if not isinstance(default, (int, float)) or name in ("family", "count", "seed"):
                    raise BrokenProtocol(
                        f"found the option {name}, but a generator's options need a number, True "
                        "or False as their default, and cannot be named family, count or seed")
        return json.dumps({"functions": list(self.functions), "families": self.options})

    def extract(self, instance: str, output: str) -> str:
        return expect_text("extract", self.functions["extract"](instance, output))

    def check(self, instance: str, answer: str) -> Optional[str]:
        if "extract" in self.functions:
            answer = self.extract(instance, answer)
        fault = self.functions["check"](instance, answer)
        if fault is None:
            return None
        if not isinstance(fault, str) or not fault:
            raise BrokenProtocol(f"returned {fault!r:.100}, but must return None for a solution, "
                                 "or text that says what is wrong")
        return fault[:1000]

    def generate(self, family: str, seed: str, values: str) -> str:
        options = {}
        for name, value in (pair.split("=") for pair in values.split()):
            options[name] = type(self.options[family][name])(float(value))
        return expect_text("generate", self.families[family](self.random(int(seed)), **options))

    def isomorph(self, instance: str, seed: str) -> str:
        return expect_text("isomorph", self.functions["isomorph"](instance, self.random(int(seed))))

    def simpler(self, instance: str, step: str) -> Optional[str]:
        """Only shorter instances count, or earlier ones of the same length, so shrinking ends."""
        if instance != self.simplified:
            self.simplified, self.found = instance, []
            self.candidates = iter(self.functions["simpler"](instance))
        bare = instance.rstrip()
        while len(self.found) <= int(step):
            candidate = next(self.candidates, None)
            if candidate is None:
                return None
            text = expect_text("simpler", candidate).rstrip()
            if text and (len(text), text) < (len(bare), bare):
                self.found.append(text)
        return self.found[int(step)]


def describe_error(error: BaseException) -> str:
    import traceback

    if isinstance(error, BrokenProtocol):
        return str(error)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename != __file__ and not frame.filename.startswith("<")]
    own = [frame for frame in frames if not frame.filename.startswith(sys.base_prefix + "/lib")]
    place = f" at {os.path.relpath(own[-1].filename)}:{own[-1].lineno}" if own else ""
    return f"raised {type(error).__name__}{place}: {error!s:.500}"


def serve_rules(path: str, descriptor: int, requests: TextIO, replies: TextIO) -> None:
    import mmap

    begun = memoryview(mmap.mmap(descriptor, 8)).cast("Q")
    rules = None
    for count in requests:
        calls = [next(requests) for _ in range(int(count))]
        lines = []
        try:
            rules = rules or Rules(path)
            for call in calls:
                begun[0] += 1
                method, *arguments = call[:-1].split("\t")
                lines.append(line_of(getattr(rules, method)(*map(unescaped, arguments))))
        except BaseException as error:
            lines = [f"!{escaped(describe_error(error))}\n"] + ["-\n"] * (len(calls) - 1)
        replies.write("".join(lines))
        replies.flush()


def main() -> None:
    path, name, *rest = sys.argv[1:]
    # What the user's code prints is no answer, and what it reads is no instance.
    inward = open(os.dup(0), encoding="utf-8", errors="surrogateescape", newline="\n")
    outward = open(os.dup(0 if name == "--rules" else 1), "w", encoding="utf-8",
                   errors="surrogateescape")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.dont_write_bytecode = True
    if name == "--rules":
        serve_rules(path, int(rest[0]), inward, outward)
    elif os.environ.pop("PUZZLEBENCH_ESCAPED", ""):
        solve_escaped(load_function(path, name), inward, outward)
    else:
        solve = load_function(path, name)
        solve_blocks(on_boards(solve, *rest) if rest else solve, inward, outward)


main()

"""Problems with any number of tiny mazes, and sources that solve them."""

import itertools
import random
from pathlib import Path

from .workshop import PROGRAMS, Workshop

SIDE = 6
NAMED_HEADERS = ("algorithm", "iostream", "queue", "vector")
WRONG = "static const bool kStray = bool(std::cout << 7);\n"  # to put after a right source

_serial_numbers = itertools.count(1)


def steps_to_far_corner(walls: list[list[int]]) -> int:
    unseen = {(row, col) for row in range(SIDE) for col in range(SIDE) if not walls[row][col]}
    layer = {(0, 0)}
    steps = 0
    while layer and (SIDE - 1, SIDE - 1) not in layer:
        unseen -= layer
        layer = unseen & {cell for row, col in layer for cell in
                          ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1))}
        steps += 1
    return steps if layer else -1


def add_maze_problem(workshop: Workshop, problem: str, count: int, **settings: int) -> Path:
    """The tests are 0.in, 1.in and so on. No two are alike, so no result can stand for another."""
    tests = workshop.add_problem(problem, **settings)
    dice = random.Random(1)
    seen: set[str] = set()
    while len(seen) < count:
        walls = [[int(dice.random() < 0.25) for _ in range(SIDE)] for _ in range(SIDE)]
        walls[0][0] = 0
        rows = "".join(" ".join(map(str, row)) + "\n" for row in walls)
        if rows not in seen:
            test = tests / str(len(seen))
            test.with_suffix(".in").write_text(f"{SIDE} {SIDE}\n{rows}0 0 {SIDE - 1} {SIDE - 1}\n")
            test.with_suffix(".ans").write_text(f"{steps_to_far_corner(walls)}\n")
            seen.add(rows)
    return tests


def add_large_mazes(workshop: Workshop, problem: str) -> None:
    """Two tiny samples, and a group of large open mazes that runs to its end whatever fails."""
    tests = workshop.add_problem(problem, time_limit_s=1, groups=[
        {"name": "sample", "points": 0}, {"name": "large", "points": 100, "scoring": "each"}])
    for group, sides in (("sample", range(2, 4)), ("large", range(1000, 1020))):
        for side in sides:
            rows = (" ".join("0" * side) + "\n") * side
            test = tests / group / str(side)
            workshop.write(test.with_suffix(".in"),
                           f"{side} {side}\n{rows}0 0 {side - 1} {side - 1}\n")
            workshop.write(test.with_suffix(".ans"), f"{2 * (side - 1)}\n")


def new_solution(workshop: Workshop, headers: tuple[str, ...] = NAMED_HEADERS) -> Path:
    """Each differs from all before it in a constant that reaches the machine code."""
    serial = next(_serial_numbers)
    _, body = (PROGRAMS / "bfs.cpp").read_text().split("\n\n", maxsplit=1)
    includes = "".join(f"#include <{header}>\n" for header in headers)
    body = body.replace("kUnseen = -1;", f"kUnseen = -{serial};")
    return workshop.write(f"bfs{serial}.cpp", f"{includes}\n{body}")


def new_python_solution(workshop: Workshop) -> Path:
    return _with_new_constant(workshop, "bfs.py")


def new_java_solution(workshop: Workshop) -> Path:
    return _with_new_constant(workshop, "Main.java")


def _with_new_constant(workshop: Workshop, name: str) -> Path:
    serial = next(_serial_numbers)
    text = (PROGRAMS / name).read_text().replace("UNSEEN = -1", f"UNSEEN = -{serial}")
    return workshop.write(f"source{serial}/{name}", text)

"""Checking a whole Kattis package from an empty cache."""

import shutil

from . import peers
from .figures import Amount, Figure, Timing
from .mazes import NAMED_HEADERS, WRONG, add_maze_problem, new_solution
from .measure import interleave
from .workshop import PROGRAMS, Row, Workshop

TESTS, SOLUTIONS = 210, 8


def package(workshop: Workshop) -> list[Figure]:
    """a Kattis package of 210 tests and 8 solutions, cold, against verifyproblem"""
    tests = add_maze_problem(workshop, "maze", TESTS)
    shutil.copytree(tests, workshop.folder / "maze/data/secret")
    for part in ("problems", "testcases"):
        shutil.rmtree(workshop.folder / part)
    workshop.write("maze/problem.yaml", "name: Maze\n")
    workshop.write("maze/input_validators/validator.cpp", (PROGRAMS / "validator.cpp").read_text())
    for number in range(SOLUTIONS):
        source = new_solution(workshop, ("bits/stdc++.h",) if number % 2 else NAMED_HEADERS)
        folder, slip = ("accepted", "") if number < 5 else ("wrong_answer", WRONG)
        workshop.write(f"maze/submissions/{folder}/{source.name}", source.read_text() + slip)

    def judge() -> float:
        workshop.empty_cache()
        return workshop.judge("all", "--strict", "--json", "./maze").seconds

    def verifyproblem() -> float:
        return workshop.run(["verifyproblem", "maze", "--parts", "data", "submissions"]).seconds

    work = f"{TESTS} tests, {SOLUTIONS} solutions, cold"
    if not peers.is_installed("verifyproblem"):
        return [Amount(work, interleave({"judge": judge}, workshop.rounds)["judge"])]
    return [Timing(work, interleave({"judge": judge, "baseline": verifyproblem}, workshop.rounds),
                   0.35)]


ROWS: dict[str, Row] = {"package": package}

"""Grading a class of distinct submissions."""

import itertools
import json
import random
from pathlib import Path

from .figures import Figure, Timing
from .mazes import add_maze_problem, new_solution
from .measure import Failure
from .workshop import Row, Workshop

PROBLEM = "maze"
TESTS = 30
SECONDS = 1

# Of every 20 students. Each mistake is a change to the right solution.
VERDICTS = "AC WA AC AC TLE AC WA AC CE AC WA AC AC RE AC WA AC AC WA AC".split()
MISTAKES = {
    "WA": ("steps[row][col] + 1", "steps[row][col] + 2"),
    "TLE": ("waiting.pop();", ""),
    "RE": ("!wall[r][c]", "!wall.at(r + 1).at(c)"),
    "CE": ("waiting.pop();", "waiting.pop()"),
}

BY_HAND = """
tests=$1 seconds=$2
shift 2
for source; do
    g++ -O2 -o by-hand "$source" 2>/dev/null || { echo fail; continue; }
    mark=pass
    for input in "$tests"/*.in; do
        timeout "$seconds" ./by-hand <"$input" 2>/dev/null | cmp -s - "${input%.in}.ans" ||
            { mark=fail; break; }
    done
    echo $mark
done
"""


def headers_of_a_student(dice: random.Random) -> tuple[str, ...]:
    if dice.random() < 0.5:
        return ("bits/stdc++.h",)
    extras = dice.sample(["cstring", "string", "utility", "climits", "cmath"], dice.randint(0, 2))
    others = ["algorithm", "queue", "vector", *extras]
    dice.shuffle(others)
    others.insert(0 if dice.random() < 0.8 else dice.randint(1, len(others)), "iostream")
    return tuple(others)


def write_class(workshop: Workshop) -> dict[Path, str]:
    """Returns each source with the verdict that it must earn."""
    dice = random.Random(1)
    sources = {}
    for number, verdict in zip(range(workshop.students), itertools.cycle(VERDICTS)):
        text = new_solution(workshop, headers_of_a_student(dice)).read_text()
        if verdict in MISTAKES:
            text = text.replace(*MISTAKES[verdict])
        sources[workshop.write(f"class/student{number}.cpp", text)] = verdict
    return sources


def whole_class(workshop: Workshop) -> list[Figure]:
    """grading a class from an empty cache, against g++ and a shell loop (slow)"""
    tests = add_maze_problem(workshop, PROBLEM, TESTS, time_limit_s=SECONDS)
    sources = write_class(workshop)
    expected = list(sources.values())

    graded = workshop.judge("grade", PROBLEM, "class", "--out", "graded", "--no-explain", "--json")
    if [student["verdict"] for student in json.loads(graded.output)["students"]] != expected:
        raise Failure("the judge's verdicts are not those of the mix")
    by_hand = workshop.run(["sh", "-c", BY_HAND, "sh", tests, str(SECONDS), *sources])
    if [mark == b"pass" for mark in by_hand.output.split()] != [v == "AC" for v in expected]:
        raise Failure("the loop's marks are not those of the mix")
    seconds = {"judge": graded.seconds, "baseline": by_hand.seconds}
    return [Timing(f"a class of {len(sources)}, {TESTS} tests, empty cache", seconds, 0.35)]


ROWS: dict[str, Row] = {"class": whole_class}

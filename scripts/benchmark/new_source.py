"""From a source that the judge has never seen to its verdict."""

from collections.abc import Callable
from pathlib import Path

from . import peers
from .figures import Figure, Timing
from .mazes import (NAMED_HEADERS, add_maze_problem, new_java_solution, new_python_solution,
                    new_solution)
from .measure import Sampler, interleave
from .workshop import Row, Workshop

PROBLEM = "maze"
TESTS = 30
ALL_HEADERS = ("bits/stdc++.h",)

BY_HAND = """
set -e
{build}
for input in "$1"/*.in; do
    {run} <"$input" | cmp -s - "${{input%.in}}.ans"
done
"""


def build_and_loop(workshop: Workshop, source: Path, build: str, run: str) -> float:
    """In the two commands, $2 is the source."""
    script = BY_HAND.format(build=build, run=run)
    return workshop.run(["sh", "-c", script, "sh", workshop.tests_of(PROBLEM), source]).seconds


def samplers_for(workshop: Workshop, headers: tuple[str, ...]) -> dict[str, Sampler]:
    add_maze_problem(workshop, PROBLEM, TESTS)

    def by_hand(flags: str = "") -> float:
        return build_and_loop(workshop, new_solution(workshop, headers),
                              f'g++ -O2 {flags} -o by-hand "$2"', "./by-hand")

    def oj() -> float:
        source = new_solution(workshop, headers)
        program = source.with_suffix("")
        return (workshop.run(["g++", "-O2", "-o", program, source]).seconds +
                workshop.run(peers.oj_command(workshop, PROBLEM, program)).seconds)

    def verifyproblem() -> float:
        source = new_solution(workshop, headers)
        return workshop.run(peers.verifyproblem_command(workshop, PROBLEM, source)).seconds

    others = {"oj": oj, "verifyproblem": verifyproblem}
    return {
        "judge": lambda: workshop.submit(PROBLEM, new_solution(workshop, headers)).seconds,
        "baseline": by_hand,
        "g++ -std=c++20": lambda: by_hand("-std=c++20"),
        **{name: sampler for name, sampler in others.items() if peers.is_installed(name)},
    }


def with_known_headers(workshop: Workshop, headers: tuple[str, ...]) -> dict[str, float]:
    samplers = samplers_for(workshop, headers)
    samplers["judge"]()
    workshop.judge("cache", "warm", *headers)
    return interleave(samplers, workshop.rounds)


def all_headers(workshop: Workshop) -> list[Figure]:
    """a new source with <bits/stdc++.h>, against g++ and a shell loop"""
    seconds = with_known_headers(workshop, ALL_HEADERS)
    return [Timing(f"new source, <bits/stdc++.h>, {TESTS} tests", seconds, 0.30)]


def named_headers(workshop: Workshop) -> list[Figure]:
    """the same with four named headers"""
    seconds = with_known_headers(workshop, NAMED_HEADERS)
    return [Timing(f"new source, named headers, {TESTS} tests", seconds, 0.50)]


def first_submission(workshop: Workshop) -> list[Figure]:
    """a new source with <bits/stdc++.h>, and an empty cache"""
    samplers = samplers_for(workshop, ALL_HEADERS)
    submit = samplers["judge"]

    def submit_first() -> float:
        workshop.empty_cache()
        return submit()

    seconds = interleave({**samplers, "judge": submit_first}, workshop.rounds)
    return [Timing("first submission, empty cache", seconds, 1.10)]


def with_one_job(workshop: Workshop, new_source: Callable[[Workshop], Path], build: str,
                 run: str) -> dict[str, float]:
    def submit() -> float:
        return workshop.submit(PROBLEM, new_source(workshop), "--jobs", "1").seconds

    add_maze_problem(workshop, PROBLEM, TESTS)
    submit()
    return interleave({
        "judge": submit,
        "baseline": lambda: build_and_loop(workshop, new_source(workshop), build, run),
    }, workshop.rounds)


def python(workshop: Workshop) -> list[Figure]:
    """a new source in Python, with one job, against a shell loop"""
    seconds = with_one_job(workshop, new_python_solution, "", 'python3 "$2"')
    return [Timing(f"new source, Python, {TESTS} tests", seconds, 0.7)]


def java(workshop: Workshop) -> list[Figure]:
    """a new source in Java, with one job, against javac and a shell loop"""
    seconds = with_one_job(workshop, new_java_solution, 'javac -d classes "$2"',
                           "java -cp classes Main")
    return [Timing(f"new source, Java, {TESTS} tests", seconds, 0.7)]


ROWS: dict[str, Row] = {"bits": all_headers, "headers": named_headers, "first": first_submission,
                        "python": python, "java": java}

"""From a source that the judge has never seen to its verdict."""

from . import peers
from .figures import Figure, Timing
from .mazes import NAMED_HEADERS, add_maze_problem, new_solution
from .measure import Sampler, interleave
from .workshop import Row, Workshop

PROBLEM = "maze"
TESTS = 30
ALL_HEADERS = ("bits/stdc++.h",)

BY_HAND = """
set -e
tests=$1
shift
g++ -O2 -o by-hand "$@"
for input in "$tests"/*.in; do
    ./by-hand <"$input" | cmp -s - "${input%.in}.ans"
done
"""


def samplers_for(workshop: Workshop, headers: tuple[str, ...]) -> dict[str, Sampler]:
    tests = add_maze_problem(workshop, PROBLEM, TESTS)

    def by_hand(*flags: str) -> float:
        source = new_solution(workshop, headers)
        return workshop.run(["sh", "-c", BY_HAND, "sh", tests, *flags, source]).seconds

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
    return [Timing(f"new source, <bits/stdc++.h>, {TESTS} tests", seconds, 0.33)]


def named_headers(workshop: Workshop) -> list[Figure]:
    """the same with four named headers"""
    seconds = with_known_headers(workshop, NAMED_HEADERS)
    return [Timing(f"new source, named headers, {TESTS} tests", seconds, 0.70)]


def first_submission(workshop: Workshop) -> list[Figure]:
    """a new source with <bits/stdc++.h>, and an empty cache"""
    samplers = samplers_for(workshop, ALL_HEADERS)
    submit = samplers["judge"]

    def submit_first() -> float:
        workshop.empty_cache()
        return submit()

    seconds = interleave({**samplers, "judge": submit_first}, workshop.rounds)
    return [Timing("first submission, empty cache", seconds, 1.10)]


ROWS: dict[str, Row] = {"bits": all_headers, "headers": named_headers, "first": first_submission}

"""The cost of a test whose program does next to nothing."""

from collections.abc import Callable
from pathlib import Path

from . import peers
from .figures import Figure, Timing
from .mazes import add_maze_problem, new_solution
from .measure import Command, Sampler, interleave
from .workshop import PROGRAMS, Row, Workshop

FEW, MANY = 50, 550
TESTS_FOR_JOBS = 2000


def problem_of(count: int) -> str:
    return f"maze{count}"


def slope(seconds_for: Callable[[int], float]) -> Sampler:
    """The time of one more test, which leaves out all that is done once."""
    return lambda: (seconds_for(MANY) - seconds_for(FEW)) / (MANY - FEW)


def slopes(workshop: Workshop, checker: Path | None) -> dict[str, Sampler]:
    source = new_solution(workshop)
    program = workshop.build(source)
    spawn = workshop.build(PROGRAMS / "spawn.c")

    def submit(count: int) -> float:
        return workshop.submit(problem_of(count), source, "--jobs", "1").seconds

    def spawning(command: Command) -> Sampler:
        tests = workshop.tests_of(problem_of(MANY))
        return slope(lambda count: workshop.run([spawn, tests, str(count), *command]).seconds)

    def testing(peer: Callable[[Workshop, str, Path], Command], solution: Path) -> Sampler:
        return slope(lambda n: workshop.run(peer(workshop, problem_of(n), solution)).seconds)

    for count in (FEW, MANY):
        add_maze_problem(workshop, problem_of(count), count)
        if checker:
            workshop.write(f"problems/{problem_of(count)}/{checker.name}", checker.read_text())
        submit(count)

    samplers = {"judge": slope(submit), "baseline": spawning([program])}
    if checker:
        return samplers
    if wrapper := peers.bubblewrap(workshop):
        samplers["bubblewrap"] = spawning([*wrapper, program])
    if peers.is_installed("oj"):
        samplers["oj"] = testing(peers.oj_command, program)
    if peers.is_installed("verifyproblem"):
        samplers["verifyproblem"] = testing(peers.verifyproblem_command, source)
    return samplers


def one_more_test(workshop: Workshop) -> list[Figure]:
    """one more tiny test, against a bare spawn"""
    seconds = interleave(slopes(workshop, None), workshop.rounds)
    return [Timing("one more test, built-in comparison", seconds, 0.65)]


def one_more_checked_test(workshop: Workshop) -> list[Figure]:
    """the same with a custom checker"""
    seconds = interleave(slopes(workshop, PROGRAMS / "checker.cpp"), workshop.rounds)
    return [Timing("one more test, custom checker", seconds, 1.1)]


def two_jobs(workshop: Workshop) -> list[Figure]:
    """many tiny tests with 2 jobs, against 1 job"""
    add_maze_problem(workshop, "maze", TESTS_FOR_JOBS)
    source = new_solution(workshop)
    workshop.submit("maze", source)
    seconds = interleave({
        "judge": lambda: workshop.submit("maze", source, "--jobs", "2").seconds,
        "baseline": lambda: workshop.submit("maze", source, "--jobs", "1").seconds,
    }, workshop.rounds)
    return [Timing(f"{TESTS_FOR_JOBS:,} tests, 2 jobs against 1", seconds, 0.60)]


ROWS: dict[str, Row] = {"test": one_more_test, "checker": one_more_checked_test, "jobs": two_jobs}

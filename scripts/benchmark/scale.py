"""Ten times the work: how the time grows, and what memory the judge itself needs."""

from pathlib import Path

from .big_output import SOLUTION, add_output_problem
from .figures import Figure, Memory, Timing
from .mazes import add_maze_problem, new_solution
from .measure import interleave
from .workshop import Row, Workshop

LINEAR = 12  # ten times as long, and a fifth more for noise
MEMORY_MIB = 64


def growth(workshop: Workshop, source: Path, small: str, large: str) -> list[Figure]:
    """For the problems "small" and "large", whose sizes the last two arguments put in words."""
    workshop.submit("small", source)
    seconds = interleave({
        "judge": lambda: workshop.submit("large", source).seconds,
        "baseline": lambda: workshop.submit("small", source).seconds,
    }, workshop.rounds)
    # Watching takes processor time, so this run is not timed.
    peak_mib = workshop.submit("large", source, watch_memory=True).peak_mib
    return [Timing(f"{large} against {small}", seconds, LINEAR),
            Memory(f"the judge's memory, {large}", peak_mib, MEMORY_MIB)]


def many_tests(workshop: Workshop) -> list[Figure]:
    """10,000 tests against 1,000, and the judge's memory"""
    add_maze_problem(workshop, "small", 1000)
    add_maze_problem(workshop, "large", 10_000)
    return growth(workshop, new_solution(workshop), "1,000", "10,000 tests")


def much_output(workshop: Workshop) -> list[Figure]:
    """500 MB of output against 50, and the judge's memory"""
    add_output_problem(workshop, "small", 50, stray_blanks=True)
    add_output_problem(workshop, "large", 500, stray_blanks=True)
    return growth(workshop, SOLUTION, "50", "500 MB of output")


ROWS: dict[str, Row] = {"scale-tests": many_tests, "scale-output": much_output}

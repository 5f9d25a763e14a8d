"""Comparing a big output with its answer."""

import json
from pathlib import Path

from .big_output import SOLUTION, add_output_problem, print_numbers
from .figures import Figure, Timing
from .measure import Failure, interleave
from .workshop import Row, Workshop

PROBLEM = "numbers"
MEGABYTES = 50


def seconds_outside_the_run(workshop: Workshop, source: Path, verdict: str) -> float:
    done = workshop.submit(PROBLEM, source, status=0 if verdict == "AC" else 1)
    (test,) = json.loads(done.output)["tests"]
    if test["verdict"] != verdict:
        raise Failure(f"{source.name} earned {test['verdict']}, not {verdict}")
    return done.seconds - float(test["wall_ms"]) / 1000


def against(workshop: Workshop, tool: list[str], *, stray_blanks: bool) -> dict[str, float]:
    answer = add_output_problem(workshop, PROBLEM, MEGABYTES, stray_blanks=stray_blanks)
    output = workshop.folder / "output"
    print_numbers(workshop, answer.with_suffix(".in"), output)
    # It prints the same and then fails, so the judge does all the same work but the comparison.
    control = workshop.write("control.c", SOLUTION.read_text().replace("EXIT_SUCCESS", "1"))
    seconds_outside_the_run(workshop, control, "RE")
    return interleave({
        "judge": lambda: (seconds_outside_the_run(workshop, SOLUTION, "AC") -
                          seconds_outside_the_run(workshop, control, "RE")),
        "baseline": lambda: workshop.run([*tool, output, answer]).seconds,
    }, workshop.rounds)


def identical(workshop: Workshop) -> list[Figure]:
    """comparing 50 MB that are identical, against cmp"""
    seconds = against(workshop, ["cmp"], stray_blanks=False)
    return [Timing(f"comparing {MEGABYTES} MB, identical", seconds, 2)]


def other_blanks(workshop: Workshop) -> list[Figure]:
    """comparing 50 MB that differ in blanks, against diff -bw"""
    seconds = against(workshop, ["diff", "-bw"], stray_blanks=True)
    return [Timing(f"comparing {MEGABYTES} MB that differ in blanks", seconds, 0.25)]


ROWS: dict[str, Row] = {"identical": identical, "blanks": other_blanks}

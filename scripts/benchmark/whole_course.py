"""`judge all` on a copy of this repository's course."""

import itertools
import shutil

from .figures import Figure, Timing
from .measure import interleave
from .workshop import REPOSITORY, Row, Workshop


def add_small_test(workshop: Workshop, number: int) -> None:
    """A corridor, walked from end to end. Each number gives another maze."""
    width = number + 2
    row = " ".join("0" * width) + "\n"
    test = workshop.tests_of("min-steps") / "small" / f"bench-{number}"
    workshop.write(test.with_suffix(".in"), f"1 {width}\n{row}0 0 0 {width - 1}\n")
    workshop.write(test.with_suffix(".ans"), f"{width - 1}\n")


def judge_all(workshop: Workshop) -> list[Figure]:
    """judge all with nothing changed, and with one new test, against its cold run"""
    for part in ("problems", "solutions", "testcases"):
        shutil.copytree(REPOSITORY / part, workshop.folder / part)
    numbers = itertools.count(1)

    def run_all() -> float:
        return workshop.judge("all", "--json").seconds

    def run_with_new_test() -> float:
        add_small_test(workshop, next(numbers))
        return run_all()

    cold = run_all()  # only once: it is long enough to average out the noise by itself
    warm = interleave({"same": run_all, "added": run_with_new_test}, workshop.rounds)
    return [
        Timing("judge all, nothing changed", {"judge": warm["same"], "baseline": cold}, 0.02),
        Timing("judge all, one test added", {"judge": warm["added"], "baseline": cold}, 0.05),
    ]


ROWS: dict[str, Row] = {"all": judge_all}

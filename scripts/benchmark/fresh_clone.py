"""From a fresh clone to its first verdict, nearly all of which is the build of the judge."""

from pathlib import Path

from .figures import Amount, Figure, Timing
from .workshop import Row, Workshop


def first_verdict(workshop: Workshop) -> float:
    """It clones the last commit of the checkout in which the workshop's judge was built."""
    workshop.folder.mkdir(exist_ok=True)
    workshop.run(["git", "clone", workshop.program.parents[2], "clone"])
    return workshop.run(["clone/scripts/judge", "submit", "min-steps",
                         Path("clone/solutions/min-steps/reference.cpp")]).seconds


def fresh_clone(workshop: Workshop) -> list[Figure]:
    """a fresh clone to its first verdict"""
    work = "a fresh clone to its first verdict"
    seconds = first_verdict(workshop)
    if other := workshop.of_other_judge():
        return [Timing(work, {"judge": seconds, "baseline": first_verdict(other)}, 1)]
    return [Amount(work, seconds)]


ROWS: dict[str, Row] = {"clone": fresh_clone}
